hip_conform_test(surface_test
  SOURCES full_set_test.cpp interop_test.cpp suites_test.cpp
  LINKS hc_api hc_catalogue hc_test_support ${CMAKE_DL_LIBS})
target_link_options(surface_test PRIVATE
  LINKER:--export-dynamic-symbol=MesaGLInteropGLXQueryDeviceInfo)
