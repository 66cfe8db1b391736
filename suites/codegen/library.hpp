#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "suites/check/check.hpp"

namespace hipconform::codegen {

// The value functions of the other suites, from which this suite composes its golden rules.
class Library {
 public:
  // `checks` must outlive it. Of two with one name after the suite's, the first counts.
  explicit Library(const std::vector<Check>& checks);

  const Sweep& sweep(std::string_view function) const;

  // The rule of a formula such as "__fadd_rn(__fmul_rn(a, b), 0x3f800000)": calls, the operands a
  // to d, and constants as bits. "widen" makes a double of a float. Each step rounds by itself.
  ValueRule rule(std::string_view formula, const std::vector<ValueType>& operands) const;

 private:
  std::map<std::string_view, const Sweep*> sweeps_;
  Sweep widen_;
};

}  // namespace hipconform::codegen
