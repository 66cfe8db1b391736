hip_conform_library(hc_base
  SOURCES cache.cpp files.cpp host.cpp process.cpp sha256.cpp spelling.cpp text.cpp
          text_template.cpp thread_pool.cpp
  LINKS OpenSSL::Crypto ${CMAKE_DL_LIBS})
target_include_directories(hc_base SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
