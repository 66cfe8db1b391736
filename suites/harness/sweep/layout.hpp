#pragma once

#include "suites/harness/device/shared_types.hpp"
#include "suites/harness/sweep/sweep.hpp"

// After the types that they use.
#include "suites/harness/sweep/screen_layout.h"
#include "suites/harness/sweep/sweep_layout.h"

namespace hipconform {

// What one oracle judges in one lane: a range of the bits that a case stores.
struct ResultField {
  unsigned result;
  unsigned lane;
  unsigned offset;
  // A result that has one lane fills its storage, so that stray bits above it count as wrong.
  unsigned width;
  unsigned first_digest_word;  // It has one for each word of its value.
};

// How a sweep's kernel lays out its data.
class SweepLayout {
 public:
  // Throws std::logic_error if the sweep's signature has no room for its oracles' lanes.
  explicit SweepLayout(const Sweep& sweep);

  // Adds one lane's operands to a case's, in which that lane is zero so far.
  void pack(unsigned lane, const Words& words, std::span<std::uint32_t> operands) const;
  // The same for a column, which also holds the lane's weight.
  void pack_column(unsigned lane, const Words& words, std::uint32_t weight,
                   std::span<std::uint32_t> column) const;
  Operands unpack(unsigned lane, WordSpan operands) const;

  std::vector<ResultField> fields;
  unsigned operand_words = 0;  // Of a row, and of a column before its weights.
  unsigned digest_words = 0;   // Of a row's digest. A column has a weight for each.
  unsigned column_size = 0;    // In words, with weights and padding.
  unsigned result_bytes = 0;   // What a case stores: 2, or whole words.

 private:
  struct LaneOperand {
    unsigned offset;  // Of the first lane.
    unsigned width;
  };

  std::vector<LaneOperand> lane_operands_;
};

}  // namespace hipconform
