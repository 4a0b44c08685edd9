# What `cmake --install` and `cpack` deliver.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS covtab_command)
install(TARGETS covtab EXPORT covtab)
install(DIRECTORY include/covtab TYPE INCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The command writes its own man page and completions.
function(install_generated kind name folder)
  add_custom_command(TARGET covtab_command POST_BUILD VERBATIM
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:covtab_command> --generate ${kind} > ${name}.${kind})
  install(FILES ${PROJECT_BINARY_DIR}/${name}.${kind} DESTINATION ${folder} RENAME ${name})
endfunction()
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  install_generated(man covtab.1 ${CMAKE_INSTALL_MANDIR}/man1)
  install_generated(bash covtab ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install_generated(zsh _covtab ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install_generated(fish covtab.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()

# Both kinds of package file find the rest relative to themselves, so the tree may be moved.
file(RELATIVE_PATH include_from_pkgconfig
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/covtab.pc.in covtab.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/covtab.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/covtab)
write_basic_package_version_file(covtab-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT covtab NAMESPACE covtab:: FILE covtab-targets.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/covtab-config.cmake
  ${PROJECT_BINARY_DIR}/covtab-config-version.cmake DESTINATION ${package_folder})

# CPack makes a .tar.gz and a .deb of the above. Its External generator runs static.cmake.
set(CPACK_GENERATOR TGZ)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND CPACK_GENERATOR DEB External)
endif()
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/maintainer.cmake)
set(CPACK_PACKAGE_DESCRIPTION "\
covtab reads the coverage data of gcc and clang, LCOV tracefiles, and the
reports of other tools. It merges them, shows the lines that need tests,
and fails a CI job when coverage is too low.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian.cmake) # heeded from CMake 3.19 on
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git) # every Debian has gzip
set(CPACK_EXTERNAL_PACKAGE_SCRIPT ${CMAKE_CURRENT_LIST_DIR}/static.cmake)
set(CPACK_COVTAB_SOURCE ${PROJECT_SOURCE_DIR})
set(CPACK_COVTAB_STATIC_BUILD ${PROJECT_BINARY_DIR}/static)
set(CPACK_COVTAB_STATIC_NAME covtab-${PROJECT_VERSION}-linux-${CMAKE_HOST_SYSTEM_PROCESSOR})
include(CPack)
