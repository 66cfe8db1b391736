hip_conform_library(hc_suite_headers
  SOURCES builds.cpp declarations.cpp facts.cpp inclusion.cpp
  LINKS hc_api hc_sweep)
hip_conform_embed(hc_suite_headers header_suite_files
  facts.txt standard_names.hip traits.hip uses.hip)
