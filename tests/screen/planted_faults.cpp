// hip-conform with a fault in every sweep. PLANTED_FAULT is device code that runs after the call
// under test. It has the operand words in `w`, and may change `stored`.
#include "base/host.hpp"
#include "runner/cli/command_line.hpp"
#include "suites/catalogue.hpp"

namespace hipconform {
namespace {

Catalogue planted_catalogue() {
  const Catalogue sweeps = shipped_catalogue().for_screening();
  std::vector<Check> checks = sweeps.checks();
  for (Check& check : checks) {
    check.planted = GenericMutant{.code = environment_variable("PLANTED_FAULT").value_or("")};
  }
  return Catalogue(std::move(checks), {.defaults = ids_of(sweeps.select({}))});
}

}  // namespace
}  // namespace hipconform

int main(int argc, char** argv) {
  return hipconform::run_command_line(argc, argv, hipconform::planted_catalogue);
}
