# `cmake --install` has two components: "library" (gulch::core) and "programs" (a folder that can be moved).
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/gulch")
install(TARGETS gulch_core gulch_base gulch_map gulch_render gulch_edit gulch_formats
    EXPORT gulch-targets ARCHIVE COMPONENT library)
install(EXPORT gulch-targets NAMESPACE gulch:: DESTINATION "${package_folder}" COMPONENT library)
install(DIRECTORY core DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/gulch" COMPONENT library
    FILES_MATCHING PATTERN "*.hpp" PATTERN include EXCLUDE PATTERN assets EXCLUDE)
install(DIRECTORY core/include/gulch TYPE INCLUDE COMPONENT library)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/gulch-config-version.cmake" COMPATIBILITY SameMajorVersion)
install(FILES cmake/gulch-config.cmake cmake/core-dependencies.cmake "${PROJECT_BINARY_DIR}/gulch-config-version.cmake"
    DESTINATION "${package_folder}" COMPONENT library)

if(NOT GULCH_BUILD_EDITOR)
    return()
endif()

install(TARGETS gulch gulch-editor RUNTIME DESTINATION bin COMPONENT programs)
install(DIRECTORY "${GULCH_RESOURCE_FOLDER}" DESTINATION share COMPONENT programs)
install(FILES editor/desktop/gulch.desktop DESTINATION share/applications COMPONENT programs)
install(FILES editor/desktop/gulch.png DESTINATION share/icons/hicolor/128x128/apps COMPONENT programs)
install(FILES LICENSE README.md CHANGELOG.md DESTINATION share/doc/gulch COMPONENT programs)
install(DIRECTORY docs DESTINATION share/doc/gulch COMPONENT programs)

# Libraries from a conda environment travel with the programs. A system's own libraries stay where they are.
cmake_path(ABSOLUTE_PATH imgui_DIR OUTPUT_VARIABLE environment)
cmake_path(SET environment NORMALIZE "${environment}/../../..")
if(LINUX AND EXISTS "${environment}conda-meta")
    install(CODE "set(environment [[${environment}]])
                  set(programs [[$<TARGET_FILE:gulch>;$<TARGET_FILE:gulch-editor>]])
                  include([[${PROJECT_SOURCE_DIR}/cmake/bundle.cmake]])" COMPONENT programs)
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};gulch;programs;/")
include(CPack)
