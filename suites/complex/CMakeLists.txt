hip_conform_library(hc_suite_complex
  SOURCES complex.cpp formulas.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_complex complex_files complex.hip)
