#include "suites/minifloats/minifloats.hpp"

#include "suites/minifloats/formats.hpp"

namespace hipconform::minifloats {
namespace {

Suite make_suite(const std::string& family, const Header& header) {
  Suite suite(family,
              {.header = &header, .needed_headers = {&header}, .support = device_code("support")});
  for (const Format& format : formats_of(family)) {
    add_functions(suite, format);
    add_types(suite, format);
  }
  return suite;
}

}  // namespace

Suite make_fp8_suite() { return make_suite("fp8", header::hip_fp8); }
Suite make_fp6_suite() { return make_suite("fp6", header::hip_fp6); }
Suite make_fp4_suite() { return make_suite("fp4", header::hip_fp4); }

}  // namespace hipconform::minifloats
