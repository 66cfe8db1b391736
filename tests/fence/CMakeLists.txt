hip_conform_test(fence_test
  SOURCES fence_test.cpp lanes_and_fences_test.cpp
  LINKS hc_suite_fence hc_test_support)
