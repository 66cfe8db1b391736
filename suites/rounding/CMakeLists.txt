hip_conform_library(hc_suite_rounding
  SOURCES rounding.cpp
  LINKS hc_harness)
