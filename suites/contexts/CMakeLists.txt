hip_conform_library(hc_suite_contexts
  SOURCES barrier.cpp constants.cpp contexts.cpp cross_lane.cpp grids.cpp reproduce.cpp
          value_kernels.cpp values.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_contexts contexts_files
  barrier.hip cross_lane.hip grids.hip reproduce.hip.in values.hip values_layout.h)
