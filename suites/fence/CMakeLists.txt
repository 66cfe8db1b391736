hip_conform_library(hc_suite_fence
  SOURCES arenas.cpp engine.cpp inspection.cpp kernel.cpp launch.cpp litmus.cpp machine_code.cpp
          model.cpp
  LINKS hc_sweep)
hip_conform_embed(hc_suite_fence fence_files fences.hip litmus.hip)
