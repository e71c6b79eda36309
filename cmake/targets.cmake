# How every Gulch target is built. A folder is a target, made of all the .cpp files in it.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Otherwise the build tree's programs get empty RPATH entries and load libraries from the current folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT GULCH_PROGRAM_FOLDER)
    set(GULCH_PROGRAM_FOLDER "${PROJECT_BINARY_DIR}/bin")
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${GULCH_PROGRAM_FOLDER}")
set(gulch_font_folders fonts share/fonts/truetype/inter share/fonts/opentype/inter)

function(gulch_set_flags target)
    if(NOT MSVC)
        # Designated initialisers leave fields at their defaults on purpose.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers -fPIC)
        # tinyxml2 asks for this, and targets that share precompiled headers must agree on it.
        target_compile_definitions(${target} PRIVATE _FILE_OFFSET_BITS=64)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${GULCH_WARNINGS_AS_ERRORS})
endfunction()

# gulch_headers(NAME [HEADER...]) precompiles the standard headers, and any others, with this folder's flags.
function(gulch_headers name)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    gulch_set_flags(${name})
    target_precompile_headers(${name} PRIVATE "${PROJECT_SOURCE_DIR}/cmake/std.hpp" ${ARGN})
endfunction()

# gulch_configure(TARGET HEADERS) sets the warnings and the precompiled headers.
function(gulch_configure target headers)
    gulch_set_flags(${target})
    if(GULCH_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} REUSE_FROM ${headers})
    endif()
endfunction()

function(gulch_sources variable)
    list(TRANSFORM ARGN REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/\\0/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# gulch_library(NAME FOLDER [PUBLIC ...] [PRIVATE ...]) links only what it names, which keeps the layers apart.
function(gulch_library name folder)
    gulch_sources(sources ${folder})
    add_library(${name} STATIC ${sources})
    target_compile_features(${name} PUBLIC cxx_std_23)
    target_include_directories(${name} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/gulch>)
    target_link_libraries(${name} ${ARGN})
    gulch_configure(${name} gulch_core_headers)
endfunction()

# gulch_embed(TARGET NAME FILE) defines `std::string_view gulch::embedded::NAME()` with the file's bytes.
function(gulch_embed target name file)
    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp")
    add_custom_command(OUTPUT "${output}" DEPENDS "${file}" "${PROJECT_SOURCE_DIR}/cmake/embed.cmake" VERBATIM
        COMMAND ${CMAKE_COMMAND} "-Dname=${name}" "-Dinput=${file}" "-Doutput=${output}"
                -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake")
    target_sources(${target} PRIVATE "${output}")
endfunction()
