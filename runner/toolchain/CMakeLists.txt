hip_conform_library(hc_toolchain SOURCES arch.cpp flags.cpp toolchain.cpp variables.cpp LINKS hc_base)
