cmake_minimum_required(VERSION 3.28)
project(walk LANGUAGES CXX)

find_package(gulch REQUIRED)

add_executable(walk walk.cpp)
target_link_libraries(walk PRIVATE gulch::core)
