#pragma once

#include <string>
#include <vector>

#include "reports/model/check_result.hpp"
#include "suites/harness/litmus/kernel.hpp"
#include "suites/harness/litmus/litmus_test.hpp"

namespace hipconform::fence {

// The tests of one check.
struct LitmusGroup {
  std::string name;
  Rule rule;
  std::vector<litmus::LitmusTest> tests;
  litmus::Mode mode = litmus::Mode::usual;
};

std::vector<LitmusGroup> litmus_groups();

}  // namespace hipconform::fence
