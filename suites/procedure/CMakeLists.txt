hip_conform_library(hc_procedure
  SOURCES host_program.cpp source.cpp tally.cpp
  LINKS hc_io hc_model hc_reference_headers)
