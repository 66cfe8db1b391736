#pragma once

#include "suites/codegen/functions.hpp"

namespace hipconform::codegen {

// The oracle of a formula such as "__fadd_rn(__fmul_rn(a, b), 0x3f800000)": calls, the operands a
// to d, and constants as bits. Each step rounds by itself. Throws std::logic_error for a mistake.
Oracle formula(const Functions& functions, std::string_view text,
               const std::vector<ValueType>& operands);

}  // namespace hipconform::codegen
