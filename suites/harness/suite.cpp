#include "suites/harness/suite.hpp"

#include <algorithm>
#include <stdexcept>

namespace hipconform {

Check& Suite::function(const std::string& name, Rule rule, Oracle oracle, InputSet inputs) {
  std::string call = call_of(name, oracle);
  return sweeps(name, std::move(rule),
                {sweep_of(std::move(call), std::move(oracle), std::move(inputs))});
}

Check& Suite::lanewise(const std::string& name, Rule rule, Oracle oracle, InputSet inputs) {
  std::string call = call_of(name, oracle);
  return sweeps(name, std::move(rule),
                {in_lanes(sweep_of(std::move(call), std::move(oracle), std::move(inputs)))});
}

Check& Suite::sweeps(const std::string& name, Rule rule, std::vector<Sweep> sweeps) {
  Check check{.rule = std::move(rule), .sweeps = std::move(sweeps)};
  if (defaults_.header != nullptr) {
    check.covers = {covered(name, function_type(check.sweeps.front().signature))};
  }
  return add(name, std::move(check));
}

Check& Suite::add(const std::string& name, Check check) {
  check.id = name_ + "/" + name;
  std::vector<const Header*>& headers = check.needs.headers;
  headers.insert(headers.begin(), defaults_.needed_headers.begin(), defaults_.needed_headers.end());
  for (const Feature& feature : defaults_.features) check.needing(feature);
  check.voided_by(defaults_.voided_by);
  for (Sweep& sweep : check.sweeps) {
    // It has several steps, which it must not fuse.
    if (sweep.recognised && sweep.recognised->mismatch == Mismatch::fused_value)
      check.voided_by(loose_floating_point).voided_by({Relaxation::contraction});
    for (const Oracle& oracle : sweep.oracles) {
      check.voided_by(oracle.voided_by);
      // A vendor's error bounds are for its default arithmetic.
      if (std::holds_alternative<Within>(oracle.kind))
        check.voided_by({Relaxation::approximate_math});
    }
    if (sweep.support.empty()) sweep.support = defaults_.support;
  }
  return checks_.emplace_back(std::move(check));
}

const Check& Suite::at(const std::string& name) const {
  const auto found = std::ranges::find(checks_, name_ + "/" + name, &Check::id);
  if (found == checks_.end())
    throw std::logic_error("the suite " + name_ + " has no " + name + " yet");
  return *found;
}

}  // namespace hipconform
