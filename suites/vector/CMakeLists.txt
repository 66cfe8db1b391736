hip_conform_library(hc_suite_vector
  SOURCES cases.cpp vector.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_vector vector_files vector.hip vector_layout.h)
