# `cmake --install` and CPack: the component `command`, and the component `library`.
include(CMakePackageConfigHelpers)

set(config_directory ${CMAKE_INSTALL_LIBDIR}/cmake/Tactus)
install(TARGETS tactus_library EXPORT Tactus COMPONENT library)
install(DIRECTORY include/tactus TYPE INCLUDE COMPONENT library)
install(EXPORT Tactus NAMESPACE Tactus:: FILE TactusTargets.cmake DESTINATION ${config_directory}
        COMPONENT library)
write_basic_package_version_file(TactusConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/TactusConfig.cmake cmake/LinkedLibraries.cmake
              ${PROJECT_BINARY_DIR}/TactusConfigVersion.cmake
        DESTINATION ${config_directory} COMPONENT library)
install(FILES LICENSE RENAME copyright DESTINATION share/doc/libtactus-dev COMPONENT library)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME command)
add_custom_command(OUTPUT tactus.1.gz tactus.bash DEPENDS tactus VERBATIM
                   COMMAND tactus manual > tactus.1
                   COMMAND gzip -9nf tactus.1
                   COMMAND tactus completion > tactus.bash)
add_custom_target(manual ALL DEPENDS tactus.1.gz tactus.bash)
# `tactus serve` looks for its server and its page at these paths, relative to its executable.
install(TARGETS tactus DESTINATION bin)
install(TARGETS tactus-serve DESTINATION libexec/tactus)
install(FILES dist/index.html DESTINATION share/tactus OPTIONAL)
install(FILES ${PROJECT_BINARY_DIR}/tactus.1.gz DESTINATION share/man/man1)
install(FILES ${PROJECT_BINARY_DIR}/tactus.bash RENAME tactus
        DESTINATION share/bash-completion/completions)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/tactus)
install(FILES LICENSE RENAME copyright DESTINATION share/doc/tactus)
install(DIRECTORY docs examples DESTINATION share/doc/tactus)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Tactus project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "workbench for temporal and strategic logic")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMMAND_PACKAGE_NAME tactus)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SECTION science)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_COMMAND_PACKAGE_DEPENDS "libedit2, libgvc6")
set(CPACK_DEBIAN_COMMAND_DESCRIPTION "The command and the web page.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libtactus-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "libcadical-dev, libexpat1-dev, libgvc6, libutf8proc-dev, zlib1g-dev")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++ library, its headers and its CMake package.")
include(CPack)
