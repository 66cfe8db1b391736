add_library(hip_api_header INTERFACE)
target_include_directories(hip_api_header SYSTEM INTERFACE ${HIP_INCLUDE_DIR})
target_compile_definitions(hip_api_header INTERFACE __HIP_PLATFORM_AMD__)

add_library(fake_hip MODULE fake_hip.cpp)
target_link_libraries(fake_hip PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(fake_hip PRIVATE ${PROJECT_SOURCE_DIR})

hip_conform_test(runner_test
  SOURCES command_line_test.cpp connection_test.cpp findings_test.cpp fingerprint_test.cpp
          gating_test.cpp gpu_test.cpp hip_abi_test.cpp supervisor_test.cpp surroundings_test.cpp
          sweep_test.cpp
  LINKS hc_supervisor hc_test_support hip_api_header)
target_compile_definitions(runner_test PRIVATE
  HIP_CONFORM_FAKE_HIP="$<TARGET_FILE:fake_hip>"
  HIP_CONFORM_GTEST="$<TARGET_FILE:hip-conform-gtest>"
  HIP_CONFORM_LOGGING_CHECKS="$<TARGET_FILE:logging_checks>"
  HIP_CONFORM_HSA_STAND_IN="$<TARGET_SONAME_FILE:hsa_stand_in>")
add_dependencies(runner_test fake_hip hip-conform-gtest hsa_stand_in logging_checks)
