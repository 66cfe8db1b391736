hip_conform_test(numeric_tests SOURCES golden_test.cpp run_test.cpp LINKS hc_engine hc_test_support)
