#pragma once

#include "suites/harness/catalogue.hpp"

// What the commands that take one check and its operands share. These throw InputError.
namespace hipconform {

// The check with this id, which must be one that maps values to values.
const Check& value_check(const Catalogue& catalogue, const std::string& id);

// The first of its sweeps that has so many operands, or else its first.
const Sweep& sweep_taking(const Check& check, std::size_t operands);

// Each field is hex bits, with or without "0x", and no wider than its operand.
PackedValues parse_operands(const Sweep& sweep, const std::vector<std::string>& fields);

}  // namespace hipconform
