hip_conform_library(hc_headers)
hip_conform_embed(hc_headers prelude_files prelude/amd.hip prelude/nvidia.hip
  prelude/nvidia_names.hip)
hip_conform_embed(hc_headers fixes_files fixes/fixes.h.in)
add_subdirectory(include)
