#pragma once

#include "suites/harness/sweep/sweep.hpp"

// Reads operands as reports and the command line give them. These throw InputError.
namespace hipconform {

// `field` is hex bits, with or without "0x", and no wider than the type.
PackedValues parse_value(const ValueType& type, std::string_view field);

struct GoldenCase {
  PackedValues operands;
  PackedValues results;
};

// One field for each operand. A case with undefined behaviour is refused.
GoldenCase parse_case(const Sweep& sweep, const std::vector<std::string>& fields);

struct SweepCase {
  const Sweep* sweep;
  PackedValues operands;
};

// Of several sweeps, it takes the one whose call the example's text begins with.
SweepCase case_of(const Example& example, const std::vector<Sweep>& sweeps);

}  // namespace hipconform
