hip_conform_library(hc_suite_minifloats
  SOURCES formats.cpp functions.cpp minifloats.cpp types.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_minifloats minifloat_files minifloats.hip)
