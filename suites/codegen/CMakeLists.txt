hip_conform_library(hc_suite_codegen
  SOURCES compositions.cpp constants.cpp folding.cpp inputs.cpp levels.cpp library.cpp table.cpp
  LINKS hc_suite_rounding)
hip_conform_embed(hc_suite_codegen codegen_files codegen.hip folded.hip.in)
