file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS hip/*.h)
hip_conform_library(hc_reference_headers)
hip_conform_embed(hc_reference_headers reference_headers ${files})

# Kept out of include/hip, where it would hide the vendor's headers.
install(DIRECTORY hip DESTINATION ${CMAKE_INSTALL_DATADIR}/hip-conform/include)
