hip_conform_library(hc_float16
  SOURCES arithmetic.cpp comparisons.cpp conversions.cpp float16.cpp math.cpp moves.cpp
  LINKS hc_harness)
hip_conform_embed(hc_float16 float16_files float16.hip)
