hip_conform_library(hc_suite_bf16
  SOURCES bf16.cpp legacy.cpp
  LINKS hc_float16)
hip_conform_embed(hc_suite_bf16 bf16_files bf16.hip)
