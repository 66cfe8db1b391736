hip_conform_test(reports_test
  SOURCES bundle_test.cpp commands_test.cpp compare_test.cpp coverage_test.cpp fleet_test.cpp
          gate_test.cpp json_test.cpp known_issues_test.cpp released_test.cpp render_test.cpp
          samples.cpp
  LINKS hc_reports hc_test_support nlohmann_json::nlohmann_json)
add_dependencies(reports_test hip-conform-gtest)
target_compile_definitions(reports_test PRIVATE HIP_CONFORM_BUILD_DIR="${PROJECT_BINARY_DIR}")
