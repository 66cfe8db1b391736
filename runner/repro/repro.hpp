#pragma once

#include <optional>
#include <string>

#include "suites/harness/check.hpp"

namespace hipconform {

// A stand-alone HIP program that runs one case of `first`, and of each other sweep of `check` with
// the same types, and judges it. With no operands it runs a few cases of each kind that the check
// tells apart. Throws InputError for an expression with a type of more than 64 bits.
std::string repro_program(const Check& check, const Sweep& first,
                          const std::optional<PackedValues>& operands,
                          const std::vector<std::string>& flags = {});

}  // namespace hipconform
