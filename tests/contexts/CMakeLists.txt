hip_conform_test(contexts_test
  SOURCES contexts_test.cpp ../emulator/rig.cpp
  LINKS hc_emulator hc_mutation hc_test_support)
