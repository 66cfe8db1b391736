hip_conform_library(hc_jit
  SOURCES build_queue.cpp compiler.cpp nvidia_linker.cpp header_overlay.cpp header_set.cpp
          identify.cpp compile_config.cpp
  LINKS hc_amdgpu hc_gpu hc_headers hc_reference_headers hc_toolchain)
