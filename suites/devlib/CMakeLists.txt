set(with_fast_paths bit_functions.cpp float_functions.cpp integer_arithmetic.cpp)
hip_conform_library(hc_suite_devlib
  SOURCES ${with_fast_paths} inputs.cpp procedures.cpp table.cpp
  LINKS hc_suite_rounding)
hip_conform_embed(hc_suite_devlib devlib_files active_lane.hip byte_sad.hip local_memory.hip)
hip_conform_hot(${with_fast_paths})
