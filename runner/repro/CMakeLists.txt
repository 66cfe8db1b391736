hip_conform_library(hc_repro SOURCES repro.cpp LINKS hc_sweep)
hip_conform_embed(hc_repro repro_files
  exact.hip.in free.hip.in kernel.hip.in program.hip.in support.hip.in)
