hip_conform_library(hc_suite_warp
  SOURCES block_votes.cpp jobs.cpp shuffles.cpp votes.cpp
  LINKS hc_sweep)
hip_conform_embed(hc_suite_warp warp_files warp.hip)
