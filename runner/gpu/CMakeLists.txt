hip_conform_library(hc_gpu SOURCES gpu_device.cpp gpu_runtime.cpp LINKS hc_base)
