hip_conform_library(hc_engine
  SOURCES case_table.cpp cost.cpp engine.cpp evidence.cpp golden_digests.cpp
          grid_run.cpp mismatch_class.cpp row_reader.cpp sweep_launcher.cpp
          sweep_memory.cpp
  LINKS hc_harness)
