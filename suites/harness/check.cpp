#include "suites/harness/check.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "suites/harness/sweep/kernel.hpp"
#include "suites/harness/sweep/mutants.hpp"

namespace hipconform {
namespace {

std::vector<Program> with_includes(std::vector<Program> programs, const Needs& needs,
                                   const Platform& platform) {
  for (Program& program : programs) add_includes(needs, platform, program);
  return programs;
}

}  // namespace

Check& Check::only_on_amd(std::string reason) {
  needs.vendor = {Vendor::amd, std::move(reason)};
  return *this;
}

Check& Check::needing(Feature feature) {
  needs.features.push_back(std::move(feature));
  return *this;
}

Check& Check::voided_by(Relaxations relaxations) {
  needs.voided_by |= relaxations;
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

std::vector<Program> programs_of(const Check& check, const Platform& platform, SweepMode mode) {
  std::vector<Program> programs =
      check.programs ? check.programs(platform) : std::vector<Program>();
  for (const Sweep& sweep : check.sweeps) {
    programs.push_back(mode == SweepMode::on_every_unit
                           ? screening_program_of(sweep, platform.vendor)
                           : program_of(sweep, platform.vendor));
  }
  if (const std::optional<GenericMutant>& mutant = check.planted) {
    std::string& source = programs.at(mutant->program).own;
    source = replaced(source, mutant->marker, mutant->code);
  }
  return with_includes(std::move(programs), check.needs, platform);
}

std::vector<Program> prerequisites_of(const Check& check, const Platform& platform) {
  if (!check.needs.working_code) return {};
  return with_includes(check.needs.working_code(platform), check.needs, platform);
}

std::vector<GenericMutant> generic_mutants_of(const Check& check, const RunSettings& settings,
                                              Vendor vendor) {
  std::vector<GenericMutant> mutants = check.procedure_mutants;
  for (std::size_t k = 0; k < check.sweeps.size(); ++k) {
    for (GenericMutant& mutant : mutants_of(check.sweeps[k], settings, vendor)) {
      mutant.program = k;
      mutants.push_back(std::move(mutant));
      if (k > 0) break;  // A run tries one mutant of a check, so many would take long.
    }
  }
  return mutants;
}

}  // namespace hipconform
