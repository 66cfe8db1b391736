hip_conform_library(hc_suite_warp
  SOURCES block_votes.cpp lane_primitives.cpp reductions.cpp shuffles.cpp votes.cpp warp.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_warp warp_files block_votes.hip)
