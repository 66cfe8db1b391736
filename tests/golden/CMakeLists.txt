hip_conform_test(golden_test SOURCES catalogue_test.cpp model_test.cpp LINKS hc_catalogue hc_engine)
