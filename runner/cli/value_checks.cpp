#include "runner/cli/value_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"

namespace hipconform {

const Check& one_check(const Catalogue& catalogue, const std::string& id) {
  const Check& check = *catalogue.select({id}).front();
  if (check.id != id) throw InputError(fmt::format("give one whole id, such as {}", check.id));
  return check;
}

const Check& value_check(const Catalogue& catalogue, const std::string& id) {
  const Check& check = one_check(catalogue, id);
  if (check.sweeps.empty()) throw InputError(id + " is not a function from values to a value");
  return check;
}

const Sweep& sweep_taking(const Check& check, std::size_t operands) {
  const auto found = std::ranges::find(
      check.sweeps, operands, [](const Sweep& sweep) { return sweep.signature.operands.size(); });
  return found == check.sweeps.end() ? check.sweeps.front() : *found;
}

}  // namespace hipconform
