hip_conform_library(hc_suite_interop
  SOURCES gl_context.cpp interop.cpp refusals.cpp round_trips.cpp sharing.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_interop interop_files device_list.hip interop.hip)
