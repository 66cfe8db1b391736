hip_conform_library(hc_suite_runtime
  SOURCES atomics.cpp exercise.cpp features.cpp host.cpp indices.cpp qualifiers.cpp runtime.cpp
  LINKS hc_golden hc_procedure)
hip_conform_embed(hc_suite_runtime runtime_files
  exercise.hip features.hip host_macros.hip indices.hip qualifiers.hip)
