include("${CMAKE_CURRENT_LIST_DIR}/core-dependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/gulch-targets.cmake")
