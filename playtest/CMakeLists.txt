gulch_library(gulch_playtest . PUBLIC gulch_check PRIVATE nlohmann_json::nlohmann_json)
