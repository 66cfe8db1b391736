hip_conform_library(hc_must_pass_rows SOURCES rows.cpp LINKS hc_engine hc_reports)

# For developers, and not installed.
add_executable(hip-conform-must-pass main.cpp)
target_link_libraries(hip-conform-must-pass PRIVATE hc_catalogue hc_must_pass_rows)
set_target_properties(hip-conform-must-pass PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
