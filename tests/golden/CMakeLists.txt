hip_conform_test(golden_test
  SOURCES catalogue_test.cpp formats_test.cpp model_test.cpp oracle_checks.cpp
  LINKS hc_engine hc_test_support)
