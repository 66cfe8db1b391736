#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reports/model/mismatch.hpp"
#include "suites/harness/check.hpp"

// Checks of what headers declare: types, signatures and constants.
namespace hipconform {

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

using AssertionGroups = std::function<std::vector<AssertionGroup>(const Platform&)>;

// `support` is device code that all the groups need.
Check assertion_check(Rule rule, const AssertionGroups& groups, std::string support = {});

// For a check whose first assertion is not merely noted.
GenericMutant false_assertion();

}  // namespace hipconform
