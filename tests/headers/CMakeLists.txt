hip_conform_test(headers_test
  SOURCES fixes_test.cpp header_set_test.cpp mutation_test.cpp repro_run_test.cpp repro_test.cpp
          ../emulator/rig.cpp
  LINKS hc_emulator hc_mutation hc_test_support)
target_compile_definitions(headers_test PRIVATE
  HIP_CONFORM_HOST_COMPILER="${CMAKE_CXX_COMPILER}"
  HIP_CONFORM_HSA_STAND_IN="$<TARGET_SONAME_FILE:hsa_stand_in>"
  HIP_INCLUDE_DIR="${HIP_INCLUDE_DIR}")
add_dependencies(headers_test hsa_stand_in)
