hip_conform_library(hc_user SOURCES checks_file.cpp inputs.cpp LINKS hc_harness hc_reports)
