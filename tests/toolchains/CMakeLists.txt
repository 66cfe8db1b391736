hip_conform_test(toolchains_test
  SOURCES releases_test.cpp scripts_test.cpp search_test.cpp
  LINKS hc_catalogue hc_reports hc_test_support hc_toolchain)
