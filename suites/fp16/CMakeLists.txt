hip_conform_library(hc_suite_fp16
  SOURCES conversions.cpp fp16.cpp mixed_dot.cpp
  LINKS hc_float16)
