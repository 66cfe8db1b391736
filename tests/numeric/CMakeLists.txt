hip_conform_test(numeric_tests SOURCES golden_test.cpp LINKS hc_catalogue)
