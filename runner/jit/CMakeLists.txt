hip_conform_library(hc_jit
  SOURCES build_queue.cpp compiler.cpp diagnostics.cpp
          nvidia_linker.cpp header_overlay.cpp header_set.cpp
          identify.cpp compile_config.cpp file_recorder.cpp offline_compiler.cpp
  LINKS hc_amdgpu hc_gpu hc_headers hc_reference_headers hc_toolchain)
# The compiler, which is loaded at run time, must find file_recorder.cpp's definitions of these.
foreach(function open open64 openat openat64 __open_2 __open64_2 fopen fopen64)
  target_link_options(hc_jit INTERFACE LINKER:--export-dynamic-symbol=${function})
endforeach()
