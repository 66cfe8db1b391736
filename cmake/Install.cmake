# `cmake --install`, and CPack's .deb and tarball. The executable holds its kernels and headers, so
# it needs none of the other files.

install(TARGETS hip-conform)
if(TARGET hip-conform-gtest)
  install(TARGETS hip-conform-gtest OPTIONAL)
endif()

set(data ${CMAKE_INSTALL_DATADIR})
install(FILES packaging/completion.bash DESTINATION ${data}/bash-completion/completions
        RENAME hip-conform)
# Debian's zsh looks in vendor-completions under /usr, and in site-functions under /usr/local.
foreach(folder IN ITEMS site-functions vendor-completions)
  install(FILES packaging/completion.zsh DESTINATION ${data}/zsh/${folder} RENAME _hip-conform)
endforeach()
install(DIRECTORY reports/expectations reports/schema DESTINATION ${data}/hip-conform OPTIONAL)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} USE_SOURCE_PERMISSIONS)
# These two are installed beside the pages that they link to.
foreach(page IN ITEMS README.md CHANGELOG.md)
  file(READ ${page} text)
  string(REPLACE "](docs/" "](" text "${text}")
  file(WRITE ${PROJECT_BINARY_DIR}/${page} "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  install(FILES ${PROJECT_BINARY_DIR}/${page} DESTINATION ${CMAKE_INSTALL_DOCDIR})
endforeach()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Debian's policy asks for these two files, and for a compressed man page.
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
configure_file(packaging/changelog changelog @ONLY)
execute_process(COMMAND gzip -9nkf changelog WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
                COMMAND_ERROR_IS_FATAL ANY)
install(FILES ${PROJECT_BINARY_DIR}/changelog.gz DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_BINARY_DIR}/hip-conform.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
if(TARGET hip-conform-gtest)
  file(CREATE_LINK hip-conform.1.gz ${PROJECT_BINARY_DIR}/hip-conform-gtest.1.gz SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/hip-conform-gtest.1.gz
          DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The hip-conform maintainers <maintainers@hip-conform.invalid>")
set(CPACK_PACKAGE_DESCRIPTION
    "Builds HIP's headers with hipRTC, runs kernels on a GPU or an emulator,
compares the results with golden values and writes reports for CI gates
and vendor certification.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)  # ROCm and CUDA are loaded at run time, so none of them.
include(CPack)
