#include "suites/numeric/inputs/every_triple.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <memory>

#include "suites/numeric/equivalence.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::inputs {
namespace {

std::uint64_t values_in(numeric::FloatFormat format) { return std::uint64_t{1} << format.width(); }

// Every pair of values, in an order that keeps equal products close together. Two finite products
// can be equal only if the odd parts of their factors' significands have the same product.
class FactorPairs {
 public:
  explicit FactorPairs(numeric::FloatFormat format) {
    for (const Bits value : counting(values_in(format)))
      by_odd_part_[odd_part(format, value)].push_back(static_cast<std::uint16_t>(value));
    for (const auto& [a, first_factors] : by_odd_part_) {
      for (const auto& [b, second_factors] : by_odd_part_)
        blocks_.push_back({&first_factors, &second_factors, a * b});
    }
    std::ranges::stable_sort(blocks_, {}, &Block::odd_product);
    std::uint64_t next = 0;
    for (std::uint32_t k = 0; k < blocks_.size(); ++k) {
      blocks_[k].first = static_cast<std::uint32_t>(next);
      next += blocks_[k].a->size() * blocks_[k].b->size();
      block_at_.resize((next + pairs_per_entry - 1) / pairs_per_entry, k);
    }
  }

  Operands at(std::uint32_t index) const {
    std::size_t k = block_at_[index / pairs_per_entry];
    while (k + 1 < blocks_.size() && blocks_[k + 1].first <= index) ++k;
    const Block& block = blocks_[k];
    const std::uint32_t place = index - block.first;
    const auto width = static_cast<std::uint32_t>(block.b->size());
    return {(*block.a)[place / width], (*block.b)[place % width]};
  }

 private:
  using Factors = std::vector<std::uint16_t>;

  // Each of `a` with each of `b`.
  struct Block {
    const Factors* a;
    const Factors* b;
    std::uint32_t odd_product;
    std::uint32_t first = 0;  // The index of its first pair.
  };

  static constexpr std::uint32_t pairs_per_entry = 4096;

  // 0 for a zero, an infinity or a NaN.
  static std::uint32_t odd_part(numeric::FloatFormat format, Bits value) {
    const numeric::Exact exact = decode(format, value);
    const auto significand = static_cast<std::uint32_t>(exact.significand);
    if (exact.kind != numeric::Exact::Kind::finite || significand == 0) return 0;
    return significand >> std::countr_zero(significand);
  }

  std::map<std::uint32_t, Factors> by_odd_part_;
  std::vector<Block> blocks_;
  std::vector<std::uint32_t> block_at_;  // The block of every 4,096th pair.
};

// Gives two rows the same key if and only if their products are equal, or are both NaN. A product
// is exact in a double, and the key is that double's sign, its significant fraction bits, and as
// many low bits of its exponent as fit: at least ten. Each factor is scaled by 2^-256, which keeps
// those ten bits clear of the patterns of zero and infinity.
auto product_key(numeric::FloatFormat f) {
  auto scaled = std::make_shared<std::vector<double>>();
  for (const Bits value : counting(values_in(f))) scaled->push_back(to_double(f, value) * 0x1p-256);
  return [scaled, unused = numeric::binary64.fraction_bits -
                           (2 * f.fraction_bits + 1)](const Operands& row) {
    constexpr EquivalenceClass nans = any_nan_of(numeric::binary64);
    const Bits product = nans.canonical(std::bit_cast<Bits>((*scaled)[row[0]] * (*scaled)[row[1]]));
    return static_cast<std::uint32_t>((product >> unused & 0x7fffffff) | (product >> 63) << 31);
  };
}

}  // namespace

Grid every_triple_of(numeric::FloatFormat format) {
  return {.rows = values_in(format) * values_in(format),
          .row = [pairs = std::make_shared<const FactorPairs>(format)](
                     std::uint64_t index) { return pairs->at(static_cast<std::uint32_t>(index)); },
          .columns = in_operand(2, counting(values_in(format))),
          .row_key = product_key(format)};
}

}  // namespace hipconform::inputs
