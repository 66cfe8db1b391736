add_executable(hip-conform-bench main.cpp floors.cpp)
target_link_libraries(hip-conform-bench PRIVATE hc_catalogue hc_cli hc_test_support)
set_target_properties(hip-conform-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
hip_conform_embed(hip-conform-bench bench_files floors.hip wrong_rounding.h)
