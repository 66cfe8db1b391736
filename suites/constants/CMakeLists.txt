hip_conform_library(hc_suite_constants
  SOURCES constants.cpp definitions.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_constants constants_files constants.hip constants_layout.h)
