hip_conform_library(hc_suite_units
  SOURCES matrix.cpp units.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_units units_files matrix.hip units.hip)
