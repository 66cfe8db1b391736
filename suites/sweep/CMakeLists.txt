hip_conform_library(hc_sweep
  SOURCES fast_path.cpp inputs.cpp kernel.cpp patterns.cpp sweep.cpp value_rule.cpp value_type.cpp
  LINKS hc_golden hc_model)
hip_conform_embed(hc_sweep sweep_files sweep.hip subject.hip.in)
hip_conform_hot(value_rule.cpp)
