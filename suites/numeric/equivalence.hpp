#pragma once

#include <optional>

#include "suites/numeric/cases.hpp"

namespace hipconform {

// Which different results count as equal.
enum class Equivalence {
  identical,
  any_nan,      // A NaN's sign and payload are free.
  either_zero,  // For saturated results, which are never NaN.
};

// The values of a lane that count as equal, and the one that stands for them all. The host, the
// sweep kernel and reproducers all take this from equivalence_class().
struct EquivalenceClass {
  numeric::BitRange members;
  Bits representative;

  template <class Word>
  constexpr Word canonical(Word x) const {
    return members.contains(x) ? static_cast<Word>(representative) : x;
  }
};

constexpr EquivalenceClass any_nan_of(numeric::FloatFormat format) {
  return {format.nans(), format.nan()};
}

// Nothing if only identical values are equal.
constexpr std::optional<EquivalenceClass> equivalence_class(const ValueType& type,
                                                            Equivalence equivalence) {
  if (equivalence == Equivalence::identical || !type.is_floating()) return std::nullopt;
  const numeric::FloatFormat format = type.float_format();
  if (equivalence == Equivalence::either_zero) return EquivalenceClass{format.zeros(), 0};
  return format.has_nan() ? std::optional(any_nan_of(format)) : std::nullopt;
}

// `value`, with each lane that is in the class replaced by its representative.
Bits canonical(const ValueType& type, Equivalence equivalence, Bits value);
// The same for the first `count` of `values`.
void make_canonical(const ValueType& type, Equivalence equivalence, numeric::SimdLevel level,
                    std::size_t count, ResultWords& values);

}  // namespace hipconform
