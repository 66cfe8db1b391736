hip_conform_library(hc_suite_atomics
  SOURCES atomics.cpp contention.cpp reproduce.cpp values.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_atomics atomics_files atomics.hip atomics_layout.h reproduce.hip.in)
