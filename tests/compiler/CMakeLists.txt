hip_conform_test(compiler_test
  SOURCES expression_test.cpp flags_test.cpp formula_test.cpp hipcc_test.cpp suite_test.cpp
          user_checks_test.cpp ../golden/oracle_checks.cpp
  LINKS hc_worker hc_test_support)
target_compile_definitions(compiler_test PRIVATE HIP_CONFORM_HOST_COMPILER="${CMAKE_CXX_COMPILER}")
