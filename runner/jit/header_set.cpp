#include "runner/jit/header_set.hpp"

#include "reports/io/errors.hpp"

namespace hipconform {

HeaderSet select_headers(const std::string& choice, const Toolchain& toolchain,
                         const std::vector<HeaderIdentity>& built_in) {
  if (choice != "vendor") throw InputError("--headers takes only \"vendor\"");
  HeaderSet set{.name = choice, .identities = built_in};
  if (toolchain.vendor == Vendor::nvidia) set.options = {"-I" + toolchain.include.string()};
  return set;
}

}  // namespace hipconform
