hip_conform_library(hc_suite_runtime
  SOURCES contention.cpp exercise.cpp features.cpp host.cpp indices.cpp qualifiers.cpp runtime.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_runtime runtime_files exercise.hip features.hip host_macros.hip
  indices.hip qualifiers.hip runtime_layout.h)
