hip_conform_library(hc_repro
  SOURCES cases.cpp program.cpp repro.cpp values.cpp
  LINKS hc_engine hc_headers)
hip_conform_embed(hc_repro repro_files program.hip.in values.hip.in)
