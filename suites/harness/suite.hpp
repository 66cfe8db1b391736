#pragma once

#include "suites/harness/check.hpp"
#include "suites/harness/features.hpp"

namespace hipconform {

// What the checks of a suite have in common.
struct SuiteDefaults {
  // Where the functions that its rows name are declared. If null, a row covers nothing.
  const Header* header = nullptr;
  std::vector<const Header*> needed_headers;
  std::string support;  // Device code for its sweeps.
  std::vector<Feature> features;
  Relaxations voided_by;
};

// Collects the checks of one suite, one call a row. The reference that a call returns is for
// amending that row at once.
class Suite {
 public:
  explicit Suite(std::string name, SuiteDefaults defaults = {})
      : name_(std::move(name)), defaults_(std::move(defaults)) {}

  // The check SUITE/NAME, which judges NAME(a, ...) and covers it.
  Check& function(const std::string& name, Rule rule, Oracle oracle, InputSet inputs);
  // The same on a type of two lanes, with an oracle for one.
  Check& lanewise(const std::string& name, Rule rule, Oracle oracle, InputSet inputs);
  // The same with any expressions. The first gives the signature that is covered.
  Check& sweeps(const std::string& name, Rule rule, std::vector<Sweep> sweeps);
  // Any check, as SUITE/NAME. It covers what it says it does.
  Check& add(const std::string& name, Check check);

  // NAME in the suite's header.
  Covered covered(std::string name, std::string signature = {}) const {
    return {defaults_.header, std::move(name), std::move(signature)};
  }

  // Throws std::logic_error if the suite has no such row yet.
  const Check& at(const std::string& name) const;
  const std::vector<Check>& checks() const { return checks_; }
  std::vector<Check> take_checks() { return std::move(checks_); }

 private:
  std::string name_;
  SuiteDefaults defaults_;
  std::vector<Check> checks_;
};

}  // namespace hipconform
