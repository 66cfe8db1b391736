hip_conform_test(reports_test
  SOURCES bundle_test.cpp compare_test.cpp gate_test.cpp json_test.cpp render_test.cpp samples.cpp
  LINKS hc_report_tools)
