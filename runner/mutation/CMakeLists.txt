hip_conform_library(hc_mutation
  SOURCES mutant.cpp mutant_run.cpp
  LINKS hc_mutant_lists hc_reference_headers hc_supervisor)
