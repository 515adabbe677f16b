# What `cmake --install` and `cpack` ship. docs/install.md has the list.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_sources ${CMAKE_CURRENT_LIST_DIR})

# The VM's files share short names, such as `fail` and `options`, that an embedder may use too. So the installed
# library is one object, linked from those that the command uses, in which only the markvm_ names stay global.
if(APPLE)
  set(hide_names -exported_symbol _markvm_*)
else()
  set(hide_names COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=markvm_* markvm.o)
endif()
add_custom_command(OUTPUT markvm.o DEPENDS libmarkvm VERBATIM COMMAND_EXPAND_LISTS
  COMMAND ${CMAKE_LINKER} -r -o markvm.o $<TARGET_OBJECTS:libmarkvm> ${hide_names}
  COMMENT "Hiding the library's own names")
add_library(embeddable STATIC markvm.o)
set_target_properties(embeddable PROPERTIES OUTPUT_NAME markvm EXPORT_NAME markvm LINKER_LANGUAGE C)
set(embedder_libraries utf8proc minizip z isal ffi pthread ${CMAKE_DL_LIBS} m)
target_link_libraries(embeddable INTERFACE ${embedder_libraries})

install(TARGETS markvm)
install(TARGETS embeddable EXPORT markvm-config INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES vm/markvm.h TYPE INCLUDE)

write_basic_package_version_file(markvm-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT markvm-config NAMESPACE markvm:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/markvm)
install(FILES ${PROJECT_BINARY_DIR}/markvm-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/markvm)

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN embedder_libraries " -l" embedder_flags)
configure_file(${package_sources}/markvm.pc.in markvm.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/markvm.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The manual page is written from the command's own help, so a cross build has one only if it can run the command.
add_custom_target(manual ALL)
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_custom_command(OUTPUT markvm.1 DEPENDS markvm ${package_sources}/write_manual VERBATIM
    COMMAND ${package_sources}/write_manual markvm.1 ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:markvm>)
  set_property(TARGET manual PROPERTY SOURCES ${PROJECT_BINARY_DIR}/markvm.1)
  install(FILES ${PROJECT_BINARY_DIR}/markvm.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(FILES ${package_sources}/completion.bash RENAME markvm
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/markvm)
install(DIRECTORY docs/ TYPE DOC)
install(FILES CHANGELOG.md ${package_sources}/NOTICES TYPE DOC)

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The markvm maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Runs Jasmin assembly and Java, and shows what locks, identity hashes and
collections do to each object's header.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION java)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libedit2) # The debugger loads it at run time.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openjdk-25-jdk-headless | openjdk-21-jdk-headless | openjdk-17-jdk-headless")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libffi-dev, libisal-dev, libminizip-dev, libutf8proc-dev, zlib1g-dev")
include(CPack)
