#pragma once

#include <string>
#include <vector>

#include "suites/check/check.hpp"

namespace hipconform::fp16 {

// Collects the checks of the fp16 suite, one call a row.
class Table {
 public:
  // The check fp16/NAME, which covers NAME.
  Check& add(const std::string& name, const Rule& rule, std::vector<Sweep> sweeps);
  // NAME(a, ...) against a golden rule with the same signature.
  Check& function(const std::string& name, const Rule& rule, ValueRule golden, InputSet inputs);
  // NAME(a, ...) on __half2, against a golden rule for one lane.
  Check& lanewise(const std::string& name, const Rule& rule, ValueRule golden, InputSet inputs);
  // The same expressions on __half and on __half2, as the checks of each type's `member`.
  void for_both_types(const std::string& member, const Rule& rule,
                      const std::vector<Sweep>& sweeps);

  std::vector<Check> take() { return std::move(checks_); }

 private:
  std::vector<Check> checks_;
};

void skip_on_nvidia(Check& check, std::string reason);

// One for each family of functions.
void add_arithmetic(Table& table);
void add_comparisons(Table& table);
void add_conversions(Table& table);
void add_math(Table& table);
void add_mixed_dot(Table& table);
void add_moves(Table& table);

}  // namespace hipconform::fp16
