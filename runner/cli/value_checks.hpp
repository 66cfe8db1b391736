#pragma once

#include "suites/check/check.hpp"

// What the commands that take one check and its operands share. These throw InputError.
namespace hipconform {

// The check with this id, which must be one that maps values to a value.
const Check& value_check(const std::string& id);

// Each field is hex bits, with or without "0x", and no wider than its operand.
Operands parse_operands(const Signature& signature, const std::vector<std::string>& fields);

}  // namespace hipconform
