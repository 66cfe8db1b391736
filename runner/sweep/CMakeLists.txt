set(hot case_table.cpp golden_digests.cpp grid_run.cpp judge.cpp mismatch_class.cpp sweep_launcher.cpp)
hip_conform_library(hc_engine SOURCES ${hot} engine.cpp LINKS hc_sweep hc_system)
hip_conform_hot(${hot})
