hip_conform_library(hc_suite_fp16
  SOURCES arithmetic.cpp comparisons.cpp conversions.cpp fp16.cpp math.cpp mixed_dot.cpp moves.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_fp16 fp16_files fp16.hip)
