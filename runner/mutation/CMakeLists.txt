hip_conform_library(hc_mutation
  SOURCES mutant.cpp trial.cpp
  LINKS hc_mutant_lists hc_reference_headers hc_supervisor)
