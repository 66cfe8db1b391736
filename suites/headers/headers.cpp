#include "suites/headers/headers.hpp"

#include "embedded/header_suite_files.hpp"

namespace hipconform::headers {

std::string suite_file(std::string_view name) {
  return std::string(embedded_text(header_suite_files(), name));
}

Suite make_suite() {
  // Its units use all that the headers declare, and set the opt-out macros themselves.
  Suite suite("headers", {.header = &header::hip_fp16,
                          .needed_headers = {&header::hip_fp16},
                          .voided_by = {Relaxation::removed_declarations}});
  add_builds(suite);
  add_declarations(suite);
  return suite;
}

}  // namespace hipconform::headers
