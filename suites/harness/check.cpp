#include "suites/harness/check.hpp"

#include <algorithm>

#include "suites/harness/sweep/kernel.hpp"

namespace hipconform {

Check& Check::only_on_amd(std::string reason) {
  needs.vendor = {Vendor::amd, std::move(reason)};
  return *this;
}

Check& Check::needing(Feature feature) {
  needs.features.push_back(std::move(feature));
  return *this;
}

Check& Check::declared_in(const Header& header) {
  for (Covered& covered : covers) covered.header = &header;
  needs.headers.push_back(&header);
  return *this;
}

std::vector<std::string> Check::covered_names() const {
  std::vector<std::string> names;
  for (const Covered& covered : covers) {
    const std::string& name = covered.shown.empty() ? covered.name : covered.shown;
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  return names;
}

bool Check::covers_item(const ApiItem& item) const {
  return std::ranges::any_of(covers, [&](const Covered& covered) { return covered.is(item); });
}

std::vector<Program> programs_of(const Check& check, const Platform& platform) {
  std::vector<Program> programs =
      check.programs ? check.programs(platform) : std::vector<Program>();
  for (const Sweep& sweep : check.sweeps) programs.push_back(program_of(sweep, platform.vendor));
  for (Program& program : programs) program.includes = includes_for(check.needs, platform);
  return programs;
}

}  // namespace hipconform
