gulch_library(gulch_playtest . PUBLIC gulch::core PRIVATE nlohmann_json::nlohmann_json)
gulch_embed(gulch_playtest canyon_sprites "${CMAKE_CURRENT_SOURCE_DIR}/art/canyon.png")
gulch_embed(gulch_playtest platformer_sprites "${CMAKE_CURRENT_SOURCE_DIR}/art/platformer.png")
gulch_embed(gulch_playtest small_platformer_sprites "${CMAKE_CURRENT_SOURCE_DIR}/art/platformer-small.png")
