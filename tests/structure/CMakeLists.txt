hip_conform_test(structure_test SOURCES docs_test.cpp layering_test.cpp LINKS hc_test_support)
