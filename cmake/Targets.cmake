# The settings that every target shares, and the functions that apply them.

add_library(hc_settings INTERFACE)
target_include_directories(hc_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(hc_settings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
  -Wno-missing-field-initializers
  # Golden values and emulated instructions must round exactly where the source does.
  -ffp-contract=off
  $<$<BOOL:${HIP_CONFORM_WERROR}>:-Werror>)
target_link_libraries(hc_settings INTERFACE fmt::fmt Threads::Threads)
if(HIP_CONFORM_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(hc_settings INTERFACE ${sanitizers} -g1 -fno-omit-frame-pointer)
  target_link_options(hc_settings INTERFACE ${sanitizers})
endif()

# hip_conform_library(NAME SOURCES file... [LINKS target...])
function(hip_conform_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
  add_library(${name} STATIC ${arg_SOURCES})
  target_link_libraries(${name} PUBLIC hc_settings ${arg_LINKS})
endfunction()

# hip_conform_hot(file...): optimise these sources fully, since a sweep spends its time in them.
function(hip_conform_hot)
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS
               $<$<NOT:$<CONFIG:Debug>>:-O3> -fno-trapping-math)
endfunction()
