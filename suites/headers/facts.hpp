#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "suites/check/check.hpp"

namespace hipconform {

// A C++ expression that is true of conforming headers.
struct Fact {
  std::string expression;
  std::string if_false;       // What to tell the reader.
  bool merely_noted = false;  // It is no fault if it is false.
};

// Facts that one kernel evaluates.
struct FactGroup {
  std::string mismatch_class;
  std::vector<Fact> facts;
  std::string declarations;  // Device code that the expressions need.
  std::vector<std::string> options;
};

// The facts under the heading [`section`] in facts.txt.
std::vector<Fact> listed_facts(std::string_view section);

Check make_fact_check(std::string id, std::vector<std::string> covers, Rule rule,
                      const std::function<std::vector<FactGroup>(const Platform&)>& groups);

// One of this suite's embedded files.
std::string header_suite_file(std::string_view name);

}  // namespace hipconform
