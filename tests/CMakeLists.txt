find_package(GTest REQUIRED)
include(GoogleTest)

# hip_conform_test(NAME SOURCES file... [LINKS target...])
function(hip_conform_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE hc_settings GTest::gmock GTest::gtest_main ${arg_LINKS})
  target_compile_definitions(${name} PRIVATE HIP_CONFORM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests spend their time in the libraries, and compile twice as fast this way.
  target_compile_options(${name} PRIVATE -O0)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 900)
endfunction()
add_subdirectory(reports)
