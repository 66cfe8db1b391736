#include "suites/codegen/codegen.hpp"

#include "embedded/codegen_files.hpp"

namespace hipconform::codegen {

Suite make_suite() {
  Suite suite("codegen", {.needed_headers = {&header::hip_fp16},
                          .support = std::string(embedded_text(codegen_files(), "codegen.hip")),
                          .voided_by = loose_floating_point});
  const Functions functions = building_blocks();
  add_compositions(suite, functions);
  add_constants(suite, functions);
  add_folding(suite, functions);
  add_levels(suite, functions);
  return suite;
}

}  // namespace hipconform::codegen
