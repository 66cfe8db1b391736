add_executable(hip-conform main.cpp)
target_link_libraries(hip-conform PRIVATE hc_catalogue hc_cli)
target_link_options(hip-conform PRIVATE LINKER:--build-id)
set_target_properties(hip-conform PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_command(TARGET hip-conform POST_BUILD
  COMMAND hip-conform --help-man > hip-conform.1
  COMMAND gzip -9nkf hip-conform.1
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
