#include "suites/catalogue.hpp"

#include <algorithm>
#include <iterator>

#include "suites/check/suites.hpp"

namespace hipconform {

const std::vector<Check>& catalogue() {
  static const std::vector<Check> checks = [] {
    std::vector<Check> all;
    for (const auto suite : {
             fp16_checks,
             rounding_checks,
             devlib_checks,
             warp_checks,
             fence_checks,
             loads_checks,
             constants_checks,
             runtime_checks,
             interop_checks,
             headers_checks,
         }) {
      std::ranges::move(suite(), std::back_inserter(all));
    }
    std::ranges::move(codegen_checks(all), std::back_inserter(all));
    return all;
  }();
  return checks;
}

const Check* find_check(std::string_view id) {
  const auto found = std::ranges::find(catalogue(), id, &Check::id);
  return found == catalogue().end() ? nullptr : &*found;
}

}  // namespace hipconform
