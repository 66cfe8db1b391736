add_executable(hip-conform main.cpp)
target_link_libraries(hip-conform PRIVATE hc_catalogue hc_cli)
target_link_options(hip-conform PRIVATE LINKER:--build-id)
set_target_properties(hip-conform PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
