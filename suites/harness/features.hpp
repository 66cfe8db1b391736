#pragma once

#include "suites/harness/needs.hpp"

// Features that any suite may need.
namespace hipconform::feature {

// A GPU, and not the emulator.
Feature hardware(std::string if_absent);

// For a rule that rests on CUDA's documentation alone.
Feature portable_profile();

// For a function that the reference headers have no body for.
Feature vendor_headers(std::string if_absent = "the reference headers lack this function");

struct OptionalFunction {
  std::string name;
  std::string operand_types;  // "float, float"
};

// That AMD's headers declare at least one of `functions`. CUDA has them all, so on NVIDIA a missing
// one is a failure.
Feature any_declared(const std::vector<OptionalFunction>& functions, std::string if_absent,
                     std::vector<std::string> options = {});

// `feature`, which a certificate lists under `name` as supported or not, and does not require.
Feature optional(std::string name, Feature feature);

}  // namespace hipconform::feature
