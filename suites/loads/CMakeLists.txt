hip_conform_library(hc_suite_loads
  SOURCES loads.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_loads loads_files loads.hip loads_layout.h)
