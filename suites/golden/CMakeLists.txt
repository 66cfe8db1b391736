hip_conform_library(hc_golden SOURCES elementary.cpp exact.cpp simd.cpp LINKS PkgConfig::MPFR)
hip_conform_hot(exact.cpp simd.cpp)
