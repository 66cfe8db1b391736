set(with_fast_paths arithmetic.cpp comparisons.cpp conversions.cpp mixed_dot.cpp moves.cpp)
hip_conform_library(hc_suite_fp16
  SOURCES ${with_fast_paths} half_inputs.cpp math.cpp source_inputs.cpp table.cpp
  LINKS hc_sweep)
hip_conform_embed(hc_suite_fp16 fp16_files fp16.hip)
hip_conform_hot(${with_fast_paths})
