hip_conform_test(headers_test
  SOURCES header_set_test.cpp mutation_test.cpp repro_test.cpp ../emulator/rig.cpp
  LINKS hc_emulator hc_mutation hc_test_support)
target_compile_definitions(headers_test PRIVATE HIP_CONFORM_HOST_COMPILER="${CMAKE_CXX_COMPILER}")
