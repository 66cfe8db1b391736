hip_conform_library(hc_suite_headers
  SOURCES assertions.cpp builds.cpp declarations.cpp headers.cpp
  LINKS hc_harness)
hip_conform_embed(hc_suite_headers header_suite_files assertions.txt standard_names.hip traits.hip
  uses.hip)
