hip_conform_library(hc_amdgpu
  SOURCES code_object.cpp comgr.cpp disassembly.cpp kernel_metadata.cpp symbolizer.cpp
  LINKS hc_base nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
