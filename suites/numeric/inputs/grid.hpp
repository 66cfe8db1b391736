#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/depth.hpp"
#include "base/random.hpp"
#include "suites/numeric/value_type.hpp"

namespace hipconform {

// A set of cases that is cheap to describe: the operands of each are a row XOR a column. A device
// thread takes a row and walks the columns, so give a large grid hundreds of each at least.
struct Grid {
  static constexpr std::size_t max_columns = 65536;

  std::uint64_t rows = 0;
  std::function<Operands(std::uint64_t)> row;
  std::vector<Operands> columns;
  // For a grid too large for its digests to be stored: rows with equal keys have equal golden
  // values in every column, and should lie close together. May be empty.
  std::function<std::uint32_t(const Operands& row)> row_key;

  std::uint64_t cases() const { return rows * columns.size(); }
  // Cases count along each row in turn.
  Operands operands_at(std::uint64_t place) const;
};

struct Domain {
  std::vector<Grid> grids;
  bool whole = false;  // The grids hold every case that the function has.
};

// The inputs of a sweep, at every depth.
struct InputSet {
  // Grids are shared, and golden digests cached, under this name. It holds each parameter of the
  // set.
  std::string name;
  std::function<Domain(Depth, std::uint64_t seed)> make;
  // Whether the function is defined for these operands. Empty if it is for all.
  std::function<bool(const Operands&)> admits;
};

// Building blocks for grids.

Grid cross(std::vector<Operands> rows, std::vector<Operands> columns);
// Each value in operand `index`, with the other operands zero.
std::vector<Operands> in_operand(std::size_t index, const std::vector<Bits>& values);
// Every a XOR b.
std::vector<Operands> combine(const std::vector<Operands>& as, const std::vector<Operands>& bs);
// 0, 1 << shift, 2 << shift, ..., `count` values in all.
std::vector<Bits> counting(std::uint64_t count, unsigned shift = 0);
// Every value of one operand of at most 32 bits.
Grid every_value(unsigned bits);
Grid random_grid(const std::vector<ValueType>& types, std::size_t rows, std::size_t columns,
                 Random& random);
// For every bit position in a field: a tie there below an even, an odd and an all-ones remainder,
// and the values on either side of each.
std::vector<Bits> tie_patterns(unsigned width);
// Both signs and every exponent, each with these fractions.
std::vector<Bits> every_exponent(numeric::FloatFormat format, const std::vector<Bits>& fractions);

}  // namespace hipconform
