hip_conform_library(hc_worker
  SOURCES canary.cpp executor.cpp protocol.cpp serve.cpp
  LINKS hc_emulator hc_jit hc_reports hc_screen hc_user)
hip_conform_embed(hc_worker canary_files canary.hip)
