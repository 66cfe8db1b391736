hip_conform_library(hc_suite_compiler
  SOURCES compiler.cpp generated.cpp idioms.cpp operators.cpp trial.cpp
  LINKS hc_harness)
