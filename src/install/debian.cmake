# CPack runs this on the installed files before it packs them. Debian has its own places for a few.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
set(documents ${share}/doc/covtab)

file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(RENAME ${documents}/LICENSE ${documents}/copyright)

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${documents}/changelog "\
covtab (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * The changes and their upgrade steps are in docs/CHANGELOG.md.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
execute_process(COMMAND gzip -9n ${documents}/changelog ${share}/man/man1/covtab.1
  COMMAND_ERROR_IS_FATAL ANY)

# Whatever the umask of the person who packs.
execute_process(COMMAND chmod -R u+w,go=u-w ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
