#include "suites/harness/sweep/relaxed_rule.hpp"

#include <algorithm>

namespace hipconform {
namespace {

using enum Relaxation;

bool is_finite(const ValueType& type, Bits value) {
  for (unsigned lane = 0; type.is_floating() && lane < type.lanes; ++lane) {
    if (!type.float_format().is_finite(type.lane(value, lane))) return false;
  }
  return true;
}

}  // namespace

RelaxedRule::RelaxedRule(const Oracle& oracle, Standard standard)
    : golden_(oracle.golden()),
      relaxations_(standard.relaxations),
      strict_(oracle, {standard.vendor, standard.profile}) {}

bool RelaxedRule::applies(Standard standard) {
  return standard.relaxations.has_any_of({flush_to_zero, finite_math, no_signed_zeros});
}

bool RelaxedRule::accepts(const Operands& operands, Bits expected, Bits actual) {
  if (relaxations_.has(finite_math)) {
    if (!is_finite(golden_.result, expected)) return true;
    for (std::size_t k = 0; k < golden_.operands.size(); ++k) {
      if (!is_finite(golden_.operands[k], operands.at(k))) return true;
    }
  }
  return may_stand_for(expected, actual) || is_flushed_within_bound(operands, actual) ||
         std::ranges::any_of(other_readings(operands), [&](const Operands& x) {
           if (!last_ || last_->operands != x || last_->actual != actual)
             last_ = {x, actual,
                      strict_.accepts(x, actual) || may_stand_for(golden_.value(x), actual)};
           return last_->accepted;
         });
}

// A bound may reach down to the subnormals from a true value that is normal.
bool RelaxedRule::is_flushed_within_bound(const Operands& operands, Bits actual) {
  const ValueType& type = golden_.result;
  if (!type.is_floating() || type.lanes > 1 || !flushes(type) ||
      !type.float_format().is_zero(actual))
    return false;
  return strict_.accepts(operands, actual | (type.float_format().smallest_normal() - 1));
}

// A bfloat16 is computed as a float, and has the same subnormals.
bool RelaxedRule::flushes(const ValueType& type) const {
  return relaxations_.has(flush_all_to_zero) ||
         (relaxations_.has(flush_to_zero) &&
          type.float_format().exponent_bits == numeric::binary32.exponent_bits);
}

// Each lane of each operand may be flushed or not, and a zero may be taken with either sign.
std::vector<Operands> RelaxedRule::other_readings(const Operands& operands) const {
  std::vector<Operands> readings{operands};
  for (std::size_t k = 0; k < golden_.operands.size(); ++k) {
    const ValueType& type = golden_.operands[k];
    for (unsigned lane = 0; type.is_floating() && lane < type.lanes; ++lane) {
      const numeric::FloatFormat format = type.float_format();
      const auto add_flipped = [&](Bits bits) {
        for (Operands reading : std::vector(readings)) {
          reading.at(k) ^= bits << lane * type.lane_bits;
          readings.push_back(reading);
        }
      };
      const Bits value = type.lane(operands.at(k), lane);
      const bool flushed = format.is_subnormal(value) && flushes(type);
      if (flushed) add_flipped(format.magnitude(value));
      if (relaxations_.has(no_signed_zeros) && format.has_negative_zero() && format.is_zero(value))
        add_flipped(format.sign());
    }
  }
  readings.erase(readings.begin());
  return readings;
}

// Under flushing a subnormal result counts as zero, as it does for the code that uses it. A value
// that only rounding lifts to the smallest normal one may be flushed too.
bool RelaxedRule::may_stand_for(Bits expected, Bits actual) const {
  const ValueType& type = golden_.result;
  if (!type.is_floating()) return false;
  const numeric::FloatFormat format = type.float_format();
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    const Bits right = type.lane(expected, lane);
    const Bits seen = type.lane(actual, lane);
    const bool vanishes = format.is_zero(right) ||
                          (flushes(type) && format.magnitude(right) <= format.smallest_normal());
    const bool sign_fits =
        relaxations_.has(no_signed_zeros) || format.is_negative(right) == format.is_negative(seen);
    const bool counts_as_zero =
        format.is_zero(seen) || (flushes(type) && format.is_subnormal(seen));
    if (seen != right && !(vanishes && counts_as_zero && sign_fits)) return false;
  }
  return true;
}

}  // namespace hipconform
