#pragma once

#include <optional>

#include "suites/numeric/inputs/grid.hpp"

// Grids for a part of a domain that is not one of rows by columns.
namespace hipconform {

// The cases that differ from `first` only in the lowest `free_bits` of each operand. The top bit is
// never free, so each operand keeps its sign and its values lie in order.
struct Box {
  Operands first{};
  std::array<unsigned, std::tuple_size_v<Operands>> free_bits{};
};

struct BoxVerdict {
  bool is_wanted;
  // If the box has cases of both kinds, an operand with free bits in which to halve it.
  std::optional<std::size_t> halved;
};

// Every wanted case of scalar operands, once. Boxes of one shape share a grid.
std::vector<Grid> boxes_where(const std::vector<ValueType>& types,
                              const std::function<BoxVerdict(const Box&)>& judge);

}  // namespace hipconform
