hip_conform_library(hc_suite_groups
  SOURCES block.cpp grid.cpp groups.cpp wave_groups.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_groups groups_files grid.hip grid_layout.h groups.hip)
