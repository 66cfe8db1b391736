# hip_conform_embed(TARGET FUNCTION file...)
#
# Compiles text files into TARGET. The header "embedded/FUNCTION.hpp" then declares
#     std::span<const EmbeddedFile> FUNCTION();
# (see base/embedded.hpp), where each file is named by its path from the calling folder.

if(CMAKE_SCRIPT_MODE_FILE)
  string(REPLACE "|" ";" files "${FILES}")
  set(rows "")
  foreach(file IN LISTS files)
    file(READ "${BASE}/${file}" text)
    string(APPEND rows "    {\"${file}\"sv, R\"hc_embedded(${text})hc_embedded\"sv},\n")
  endforeach()
  file(WRITE "${OUTPUT}" "#include \"embedded/${FUNCTION}.hpp\"
namespace hipconform {
std::span<const EmbeddedFile> ${FUNCTION}() {
  using namespace std::string_view_literals;
  static constexpr EmbeddedFile files[] = {\n${rows}  };
  return files;
}
}\n")
  return()
endif()

function(hip_conform_embed target function)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/embedded/${function}.hpp CONTENT [[
#pragma once
#include "base/embedded.hpp"
namespace hipconform {
std::span<const EmbeddedFile> @function@();
}
]])
  string(REPLACE ";" "|" files "${ARGN}")
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DBASE=${CMAKE_CURRENT_SOURCE_DIR} -DFILES=${files}
            -DFUNCTION=${function} -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Embedding ${function}" VERBATIM)
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
