hip_conform_library(hc_test_support
  SOURCES links.cpp must_pass_results.cpp product.cpp
  LINKS hc_catalogue hc_reports)
target_compile_definitions(hc_test_support PUBLIC HIP_CONFORM_EXECUTABLE="$<TARGET_FILE:hip-conform>")
add_dependencies(hc_test_support hip-conform)
target_compile_definitions(hc_test_support PRIVATE
  HIP_CONFORM_TEST_CACHE="${CMAKE_CURRENT_BINARY_DIR}/cache")
hip_conform_optimise_lightly(hc_test_support)
