hip_conform_library(hc_repro SOURCES repro.cpp LINKS hc_engine)
hip_conform_embed(hc_repro repro_files program.hip.in)
