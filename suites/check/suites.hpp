#pragma once

#include <vector>

#include "suites/check/check.hpp"

// Each suite's folder defines one of these, and catalogue.cpp joins them.
namespace hipconform {

std::vector<Check> fp16_checks();
std::vector<Check> rounding_checks();
std::vector<Check> devlib_checks();
std::vector<Check> warp_checks();
std::vector<Check> fence_checks();
std::vector<Check> loads_checks();
std::vector<Check> constants_checks();
std::vector<Check> runtime_checks();
std::vector<Check> interop_checks();
std::vector<Check> headers_checks();
// This one composes its rules from the others' functions.
std::vector<Check> codegen_checks(const std::vector<Check>& other_suites);

}  // namespace hipconform
