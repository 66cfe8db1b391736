hip_conform_library(hc_io SOURCES io/files.cpp io/sha256.cpp LINKS OpenSSL::Crypto)
hip_conform_library(hc_model SOURCES model/conclude.cpp model/text.cpp)
