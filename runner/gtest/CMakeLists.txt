# hip-conform-gtest: each check as a GoogleTest test. Built wherever GoogleTest is installed.
find_package(GTest)
if(NOT GTest_FOUND)
  return()
endif()

add_executable(hip-conform-gtest main.cpp test_names.cpp)
target_link_libraries(hip-conform-gtest PRIVATE hc_catalogue hc_cli GTest::gtest)
target_link_options(hip-conform-gtest PRIVATE LINKER:--build-id)
set_target_properties(hip-conform-gtest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
