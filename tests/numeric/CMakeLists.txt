hip_conform_test(numeric_tests
  SOURCES codegen_test.cpp devlib_test.cpp references.cpp rounding_test.cpp run_test.cpp
  LINKS hc_engine hc_test_support)
