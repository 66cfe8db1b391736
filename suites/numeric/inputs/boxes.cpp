#include "suites/numeric/inputs/boxes.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>

namespace hipconform {
namespace {

using Shape = decltype(Box::free_bits);

// Deals the bits of `index` out to the free ones, from the last operand on.
Operands spread(std::uint64_t index, const Shape& shape) {
  Operands x{};
  for (std::size_t k = shape.size(); k-- > 0; index >>= shape.at(k))
    x.at(k) = index & numeric::low_bits(shape.at(k));
  return x;
}

Grid grid_of(const Shape& shape, std::vector<Operands> firsts, unsigned max_column_bits) {
  const unsigned bits = std::accumulate(shape.begin(), shape.end(), 0U);
  const unsigned column_bits = std::min((bits + 1) / 2, max_column_bits);
  const unsigned row_bits = bits - column_bits;
  std::vector<Operands> columns(std::size_t{1} << column_bits);
  for (std::size_t c = 0; c < columns.size(); ++c) columns[c] = spread(c, shape);
  const auto shared = std::make_shared<const std::vector<Operands>>(std::move(firsts));
  const auto row = [=](std::uint64_t index) {
    Operands x = spread((index & numeric::low_bits(row_bits)) << column_bits, shape);
    for (std::size_t k = 0; k < x.size(); ++k) x.at(k) |= (*shared)[index >> row_bits].at(k);
    return x;
  };
  return {.rows = shared->size() << row_bits, .row = row, .columns = std::move(columns)};
}

}  // namespace

std::vector<Grid> boxes_where(const std::vector<ValueType>& types,
                              const std::function<BoxVerdict(const Box&)>& judge) {
  std::map<Shape, std::vector<Operands>, std::greater<>> wanted;
  const std::function<void(Box, std::size_t)> visit = [&](Box box, std::size_t signs_fixed) {
    const BoxVerdict verdict =
        signs_fixed < types.size() ? BoxVerdict{false, signs_fixed} : judge(box);
    if (!verdict.halved) {
      if (verdict.is_wanted) wanted[box.free_bits].push_back(box.first);
      return;
    }
    const unsigned bit = --box.free_bits.at(*verdict.halved);
    visit(box, signs_fixed + 1);
    box.first.at(*verdict.halved) |= Bits{1} << bit;
    visit(box, signs_fixed + 1);
  };
  Box whole;
  for (std::size_t k = 0; k < types.size(); ++k) whole.free_bits.at(k) = types[k].bits();
  visit(whole, 0);

  // Errors are plotted by the exponent of a row.
  const unsigned max_column_bits =
      types.back().is_floating() ? types.back().float_format().fraction_bits : 16;
  std::vector<Grid> grids;
  grids.reserve(wanted.size());
  for (auto& [shape, firsts] : wanted)
    grids.push_back(grid_of(shape, std::move(firsts), max_column_bits));
  return grids;
}

}  // namespace hipconform
