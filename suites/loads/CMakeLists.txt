hip_conform_library(hc_suite_loads SOURCES loads.cpp LINKS hc_procedure)
hip_conform_embed(hc_suite_loads loads_files loads.hip)
