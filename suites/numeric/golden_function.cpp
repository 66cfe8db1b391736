#include "suites/numeric/golden_function.hpp"

#include <fmt/core.h>

namespace hipconform {
namespace {

// Rough figures, for planning.
constexpr double fast_path_seconds = 4.8e-10;
constexpr double reference_seconds = 3e-8;

}  // namespace

std::string GoldenFunction::key() const {
  std::string text = name + " of";
  for (const ValueType& type : operands) text += " " + key_of(type);
  return fmt::format("{} to {}, equivalence {}", text, key_of(result),
                     static_cast<int>(equivalence));
}

double GoldenFunction::seconds_per_case() const {
  return cost.value_or(fast ? fast_path_seconds : reference_seconds);
}

void GoldenFunction::evaluate(const Cases& cases, ResultWords& out) const {
  const numeric::DefaultFloatMode mode;
  if (fast) {
    fast(cases, out);
    return;
  }
  for (std::size_t i = 0; i < cases.count; ++i) {
    const Bits bits = value(cases.operands(operands, i));
    out[0][i] = static_cast<std::uint32_t>(bits);
    out[1][i] = static_cast<std::uint32_t>(bits >> 32);
  }
}

}  // namespace hipconform
