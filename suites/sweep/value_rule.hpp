#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "suites/golden/simd.hpp"
#include "suites/sweep/value_type.hpp"

namespace hipconform {

// Operands as devices and fast paths take them: one 32-bit word each, or two with the low first.
using Words = std::array<std::uint32_t, 8>;

// A run of cases from one row of a grid.
struct Cases {
  static constexpr std::size_t most = 1024;  // So that a fast path's arrays stay in the L1 cache.

  golden::SimdLevel level;
  std::size_t count;  // A multiple of golden::simd_width.
  Words row;
  std::array<const std::uint32_t*, 8> columns;
  // Shortcuts for half_operand(), which may be left empty: the words whose columns are all zero,
  // and the columns of half operands as floats.
  std::bitset<8> constant{};
  std::array<const float*, 4> half_columns{};

  std::uint32_t word(unsigned index, std::size_t i) const { return row[index] ^ columns[index][i]; }
};

template <class T>
struct alignas(64) PerCase : std::array<T, Cases::most> {};

// The half in `word` of each case, as floats. They may be in `scratch`.
const float* half_operand(const Cases& cases, unsigned word, PerCase<float>& scratch);

// A result's low words and, if it has 64 bits, its high words.
using ResultWords = std::array<PerCase<std::uint32_t>, 2>;

// Results that differ only in this way count as equal.
enum class Freedom {
  none,
  any_nan,    // A NaN's sign and payload.
  zero_sign,  // For saturated results, which are never NaN.
};

struct Measured {
  bool accepted;
  double ulps;  // From the true value.
};

// Whether a compiler may join the steps of an expression, and so round once.
enum class Fusion {
  forbidden,
  forbidden_by_cuda,  // --profile hip permits it.
  permitted,
};

// The golden function of a sweep.
struct ValueRule {
  // Golden digests are shared and cached under this name, so it must tell rules apart.
  std::string name;
  Signature signature;
  Freedom freedom = Freedom::none;
  std::function<golden::Result(const Operands&)> plain;

  // The rest may be empty.

  // Must give just what canonical(plain) gives. A domain of 2^32 cases needs one.
  std::function<void(const Cases&, ResultWords&)> fast;
  // Judges results other than the golden value, where more than one is right.
  std::function<Measured(const Operands&, Bits actual)> tolerance;
  double bound_ulps = 0;  // What `tolerance` allows, for the report.
  // The cases whose answer rests on CUDA's documentation alone, which --profile hip leaves out.
  std::function<bool(const Operands&)> rests_on_cuda;
  // What an expression of several steps gives if they are joined. Such a result is accepted and
  // noted, or else is a class of mismatch, as `fusion` says.
  std::shared_ptr<const ValueRule> fused;
  Fusion fusion = Fusion::forbidden;
};

// The one value that stands for all which `rule` cannot tell from `bits`.
Bits canonical(const ValueRule& rule, Bits bits);

// Canonical golden values, by the fast path if there is one.
void evaluate(const ValueRule& rule, const Cases& cases, ResultWords& out);

unsigned word_count(const std::vector<ValueType>& types);
Words to_words(const std::vector<ValueType>& types, const Operands& operands);
Operands from_words(const std::vector<ValueType>& types, const Words& words);
Operands operands_of(const ValueRule& rule, const Cases& cases, std::size_t i);

}  // namespace hipconform
