hip_conform_test(fence_test SOURCES fence_test.cpp LINKS hc_suite_fence)
