// The shipped catalogue's ids, in a form that an emulated card can run at exhaustive depth: a few
// checks are the real ones, and each of the others only reads back one word.
#include "runner/cli/command_line.hpp"
#include "suites/catalogue.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/tally.hpp"

namespace hipconform {
namespace {

CheckResult read_one_word(Session& session) {
  Tally tally(1);
  const Buffer<std::uint32_t> word(session.device(), std::vector<std::uint32_t>{7});
  tally.compare(Mismatch::value, 7, word.read().front(), [] { return std::string("the word"); });
  return tally.concluded();
}

Catalogue short_catalogue() {
  std::vector<Check> checks = shipped_catalogue().checks();
  for (Check& check : checks) {
    if (check.id == "fp16/htrunc" || check.id == "fp16/__half2int_rn") continue;
    check = {
        .id = check.id, .covers = check.covers, .rule = check.rule, .procedure = read_one_word};
  }
  return Catalogue(std::move(checks));
}

}  // namespace
}  // namespace hipconform

int main(int argc, char** argv) {
  return hipconform::run_command_line(argc, argv, hipconform::short_catalogue);
}
