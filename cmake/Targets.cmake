# The settings that every target shares, and the function that applies them.

add_library(hc_settings INTERFACE)
target_include_directories(hc_settings INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include)
target_compile_options(hc_settings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
  -Wno-missing-field-initializers
  # Golden values and emulated instructions must round exactly where the source does.
  -ffp-contract=off
  # Nothing reads exception flags or errno after arithmetic. Without these, loops over floats are
  # not vectorised. They change no value.
  -fno-trapping-math -fno-math-errno
  -fno-semantic-interposition  # So that position-independent code is no slower.
  $<$<BOOL:${HIP_CONFORM_WERROR}>:-Werror>)
target_link_libraries(hc_settings INTERFACE fmt::fmt Threads::Threads)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # At -O3 it gives these wrongly, inside std::string and std::function.
  target_compile_options(hc_settings INTERFACE
    -Wno-array-bounds -Wno-stringop-overflow -Wno-restrict -Wno-maybe-uninitialized)
endif()
if(HIP_CONFORM_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(hc_settings INTERFACE ${sanitizers} -g1 -fno-omit-frame-pointer)
  target_link_options(hc_settings INTERFACE ${sanitizers})
endif()

# Most of a small source's compile time goes into parsing these.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(hc_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(hc_precompiled PRIVATE hc_settings)
set(common_headers
  <algorithm> <array> <bitset> <cmath> <filesystem> <functional> <map> <memory> <mutex> <optional>
  <random> <set> <span> <string> <variant> <vector> <fmt/format.h>)
target_precompile_headers(hc_precompiled PRIVATE ${common_headers})

# hip_conform_library(NAME [SOURCES file...] [LINKS target...])
function(hip_conform_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC hc_settings ${arg_LINKS})
  target_precompile_headers(${name} REUSE_FROM hc_precompiled)
endfunction()

# For code in which a run spends next to no time. It compiles in two thirds of the time at -O1.
function(hip_conform_optimise_lightly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()
