hip_conform_library(hc_system
  SOURCES cache.cpp host.cpp spelling.cpp thread_pool.cpp
  LINKS hc_io ${CMAKE_DL_LIBS})
