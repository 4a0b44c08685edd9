# CPack reads this before it makes each package. A .deb must name a maintainer with an address, and
# that is whoever packs it. Debian's own tools take both from the same variables.
if(NOT CPACK_GENERATOR STREQUAL DEB OR CPACK_PACKAGE_CONTACT)
  return()
endif()
if("$ENV{DEBEMAIL}" MATCHES ".<.+>$")
  set(CPACK_PACKAGE_CONTACT "$ENV{DEBEMAIL}")
elseif(NOT "$ENV{DEBFULLNAME}" STREQUAL "" AND NOT "$ENV{DEBEMAIL}" STREQUAL "")
  set(CPACK_PACKAGE_CONTACT "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
else()
  set(CPACK_PACKAGE_CONTACT "No maintainer <nobody@packages.invalid>")
  message("CPack: The .deb names no maintainer. To name yourself, set DEBFULLNAME and DEBEMAIL.")
endif()
