hip_conform_library(hc_headers)
hip_conform_embed(hc_headers prelude_files prelude/amd.hip prelude/nvidia.hip
  prelude/nvidia_names.hip)
add_subdirectory(include)
