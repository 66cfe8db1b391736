# Programs that are hip-conform with another catalogue.
foreach(name logging_checks sample_checks short_catalogue)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE hc_catalogue hc_cli)
  target_compile_options(${name} PRIVATE -O0)
  target_link_options(${name} PRIVATE LINKER:--build-id)
endforeach()
target_link_libraries(short_catalogue PRIVATE hc_test_support)
hip_conform_embed(sample_checks sample_files sample_checks.hip)

hip_conform_test(harness_test
  SOURCES certify_test.cpp device_workers_test.cpp sample_test.cpp unit_test.cpp
  LINKS hc_catalogue hc_must_pass_rows hc_test_support hc_worker)
target_compile_definitions(harness_test PRIVATE
  HIP_CONFORM_LOGGING_CHECKS="$<TARGET_FILE:logging_checks>"
  HIP_CONFORM_SAMPLE_CHECKS="$<TARGET_FILE:sample_checks>"
  HIP_CONFORM_SHORT_CATALOGUE="$<TARGET_FILE:short_catalogue>"
  HIP_CONFORM_HSA_STAND_IN="$<TARGET_SONAME_FILE:hsa_stand_in>")
add_dependencies(harness_test logging_checks sample_checks short_catalogue hsa_stand_in)
