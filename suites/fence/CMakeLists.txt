hip_conform_library(hc_suite_fence
  SOURCES fence.cpp groups.cpp inspection.cpp litmus_checks.cpp machine_code.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_fence fence_files inspection.hip)
