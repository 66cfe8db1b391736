hip_conform_library(hc_api SOURCES surface.cpp LINKS hc_base)
hip_conform_embed(hc_api api_files surface.tsv)
