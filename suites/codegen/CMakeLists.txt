hip_conform_library(hc_suite_codegen
  SOURCES codegen.cpp compositions.cpp constants.cpp folding.cpp functions.cpp
          inputs.cpp levels.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_codegen codegen_files codegen.hip folding.hip)
