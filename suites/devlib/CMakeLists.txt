hip_conform_library(hc_suite_devlib
  SOURCES devlib.cpp extremes.cpp fields.cpp procedures.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_devlib devlib_files active_lane.hip byte_sad.hip local_memory.hip
  local_memory_layout.h)
