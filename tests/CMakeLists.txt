find_package(GTest CONFIG REQUIRED)
find_package(benchmark CONFIG REQUIRED)

gulch_headers(gulch_test_headers <gmock/gmock.h> <gtest/gtest.h>)
target_link_libraries(gulch_test_headers PRIVATE GTest::gmock)

gulch_sources(support_sources support)
add_library(gulch_test_support STATIC ${support_sources})
target_link_libraries(gulch_test_support PUBLIC gulch_map GTest::gmock nlohmann_json::nlohmann_json)
gulch_configure(gulch_test_support gulch_test_headers)

add_custom_target(tests)
set(user_folders "XDG_CONFIG_HOME=${PROJECT_BINARY_DIR}/home/config;XDG_STATE_HOME=${PROJECT_BINARY_DIR}/home/state")

# gulch_test(NAME FOLDER LABEL LIBRARY...) makes the program NAME-tests from a folder.
function(gulch_test name folder label)
    gulch_sources(sources ${folder})
    if(NOT sources)
        return()
    endif()
    add_executable(${name}-tests ${sources})
    target_link_libraries(${name}-tests PRIVATE ${ARGN} gulch_test_support GTest::gmock_main)
    gulch_configure(${name}-tests gulch_test_headers)
    if(NOT MSVC)
        # Test bodies are long and run once: optimising them only slows the build.
        target_compile_options(${name}-tests PRIVATE -O0)
    endif()
    add_test(NAME ${name} COMMAND ${name}-tests --gtest_brief=1)
    set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT
        "GULCH_SOURCE=${PROJECT_SOURCE_DIR};GULCH_PROGRAMS=${GULCH_PROGRAM_FOLDER};${user_folders}")
    add_dependencies(tests ${name}-tests)
endfunction()
if(NOT MSVC)
    target_compile_options(gulch_test_support PRIVATE -O0)
    target_compile_options(gulch_test_headers PRIVATE -O0)
endif()

foreach(part base map render edit)
    gulch_test(${part} unit/${part} quick gulch_${part})
endforeach()
foreach(part level linked canyon platformer tiled carts engines)
    gulch_test(${part} unit/${part} quick gulch::core)
endforeach()
gulch_test(playtest unit/playtest quick gulch_playtest gulch::core)
gulch_test(ui ui quick gulch_ui)
add_dependencies(ui-tests gulch_resources)
# In halves, since under the sanitizers it takes longer than all the others together.
add_test(NAME ui-rest COMMAND ui-tests --gtest_brief=1)
get_test_property(ui ENVIRONMENT ui_environment)
set_tests_properties(ui PROPERTIES ENVIRONMENT "${ui_environment};GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=0")
set_tests_properties(ui-rest PROPERTIES LABELS quick
    ENVIRONMENT "${ui_environment};GTEST_TOTAL_SHARDS=2;GTEST_SHARD_INDEX=1")
# The longest start first.
set_tests_properties(platformer ui ui-rest PROPERTIES COST 1000)
gulch_test(end-to-end end-to-end quick gulch::core)
if(TARGET end-to-end-tests)
    add_dependencies(end-to-end-tests gulch)
endif()

if(NOT MSVC)
    # It plays millions of ticks.
    set_source_files_properties(unit/platformer/plain_search.cpp unit/linked/every_state.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
endif()

# For tests/peers, which holds the starter games' rules to what it prints.
add_executable(gulch-trace peers/ports/trace.cpp)
target_link_libraries(gulch-trace PRIVATE gulch::core)
gulch_configure(gulch-trace gulch_core_headers)

# One program for each file in bench/, since each brings its own baseline.
add_custom_target(benchmarks)
gulch_sources(bench_sources bench)
foreach(source IN LISTS bench_sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE gulch_playtest gulch::core benchmark::benchmark)
    gulch_configure(${name} gulch_core_headers)
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
    add_dependencies(benchmarks ${name})
endforeach()
if(TARGET canvas_bench)
    target_sources(canvas_bench PRIVATE ui/driver.cpp)
    target_link_libraries(canvas_bench PRIVATE gulch_ui gulch_test_support)
    add_dependencies(canvas_bench gulch_resources)
endif()
