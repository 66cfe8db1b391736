#pragma once

#include "suites/harness/catalogue.hpp"
#include "suites/harness/sweep/operands.hpp"

// What the commands that take one check and its operands share. These throw InputError.
namespace hipconform {

const Check& one_check(const Catalogue& catalogue, const std::string& id);

// The check with this id, which must be one that maps values to values.
const Check& value_check(const Catalogue& catalogue, const std::string& id);

// The first of its sweeps that has so many operands, or else its first.
const Sweep& sweep_taking(const Check& check, std::size_t operands);

}  // namespace hipconform
