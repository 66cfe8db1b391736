add_executable(planted_faults planted_faults.cpp)
target_link_libraries(planted_faults PRIVATE hc_catalogue hc_cli)
target_compile_options(planted_faults PRIVATE -O0)
target_link_options(planted_faults PRIVATE LINKER:--build-id)

hip_conform_test(screen_test
  SOURCES burn_in_test.cpp cards_test.cpp screen_test.cpp
  LINKS hc_reports hc_test_support)
target_compile_definitions(screen_test PRIVATE
  HIP_CONFORM_PLANTED_FAULTS="$<TARGET_FILE:planted_faults>"
  HIP_CONFORM_HSA_STAND_IN="$<TARGET_SONAME_FILE:hsa_stand_in>")
add_dependencies(screen_test planted_faults hsa_stand_in)
