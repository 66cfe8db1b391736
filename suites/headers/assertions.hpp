#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/model/mismatch.hpp"
#include "suites/headers/headers.hpp"

namespace hipconform::headers {

// A C++ expression that is true of conforming headers.
struct Assertion {
  std::string expression;
  std::string if_false;       // What to tell the reader.
  bool merely_noted = false;  // It is no fault if it is false.
};

// Assertions that one kernel evaluates.
struct AssertionGroup {
  Mismatch mismatch;
  std::vector<Assertion> assertions;
  std::string declarations;  // Device code that the expressions need.
  std::vector<std::string> options;
};

// The assertions under the heading [`section`] in assertions.txt.
std::vector<Assertion> listed_assertions(std::string_view section);

Check assertion_check(Rule rule,
                      const std::function<std::vector<AssertionGroup>(const Platform&)>& groups);

}  // namespace hipconform::headers
