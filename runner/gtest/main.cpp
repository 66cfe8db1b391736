// Each check as a GoogleTest test. The selected ones share one run, so that they compile in
// batches.

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "base/host.hpp"
#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "reports/model/ids.hpp"
#include "reports/render/formats.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/file_options.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/gtest/test_names.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/supervisor/run.hpp"
#include "runner/worker/serve.hpp"
#include "suites/catalogue.hpp"

namespace hipconform {
namespace {

// Runs the checks whose tests are selected, at the start of each repetition.
class SharedRun : public testing::EmptyTestEventListener {
 public:
  SharedRun(const Catalogue& catalogue, RunRequest request, Expectations expectations)
      : catalogue_(catalogue),
        request_(std::move(request)),
        expectations_(std::move(expectations)) {}

  void add(const testing::TestInfo* test, const std::string& id) { tests_.emplace(test, id); }

  void OnTestIterationStart(const testing::UnitTest&, int) override {
    RunRequest request = request_;
    std::vector<std::string> ids;
    for (const auto& [test, id] : tests_) {
      if (test->should_run()) ids.push_back(id);
    }
    if (ids.empty()) {
      // One of GoogleTest's shards may well be empty.
      if (!environment_variable("GTEST_TOTAL_SHARDS")) {
        print(stderr, "hip-conform-gtest: the filter matches no test\n");
        status_ = ExitStatus::bad_input;
      }
      return;
    }
    std::ranges::sort(ids);
    if (ids.size() < tests_.size()) request.settings.filters = ids;
    outcomes_.clear();
    try {
      run(request);
    } catch (const InputError& error) {
      give_up(ids, error, ExitStatus::bad_input);
    } catch (const std::runtime_error& error) {
      give_up(ids, error, ExitStatus::no_verdict);
    }
  }

  const TestOutcome& outcome_of(const std::string& id) const { return outcomes_.at(id); }

  // Other than `conforms` only for what GoogleTest's own status cannot say.
  ExitStatus status() const { return status_; }
  // Then tests that pass say nothing about hardware.
  bool met_virtual_gpu() const { return met_virtual_gpu_; }

 private:
  void run(const RunRequest& request) {
    Console console(expectations_);
    const Report report = run_checks(catalogue_, request, console);
    const Verdict verdict = judge(report, expectations_);
    met_virtual_gpu_ |= report.environment.target.is_virtual_gpu();
    for (std::size_t index = 0; index < report.checks.size(); ++index) {
      const CheckResult& check = report.checks[index];
      outcomes_[check.id] = test_outcome(check, verdict.checks[index]);
      if (outcomes_[check.id].kind == TestOutcome::Kind::error) status_ = ExitStatus::no_verdict;
    }
  }

  void give_up(const std::vector<std::string>& ids, const std::exception& why, ExitStatus status) {
    for (const auto& id : ids) outcomes_[id] = {TestOutcome::Kind::error, printable(why.what())};
    status_ = status;
  }

  const Catalogue& catalogue_;
  RunRequest request_;
  Expectations expectations_;
  std::map<const testing::TestInfo*, std::string> tests_;
  std::map<std::string, TestOutcome> outcomes_;
  ExitStatus status_ = ExitStatus::conforms;
  bool met_virtual_gpu_ = false;
};

class CheckTest : public testing::Test {
 public:
  CheckTest(const SharedRun& run, std::string id) : run_(run), id_(std::move(id)) {}

 private:
  void TestBody() override {
    RecordProperty("id", id_);
    const TestOutcome& outcome = run_.outcome_of(id_);
    if (outcome.kind == TestOutcome::Kind::passed) return;
    if (outcome.kind == TestOutcome::Kind::skipped) GTEST_SKIP() << outcome.message;
    ADD_FAILURE_AT(id_.c_str(), -1) << outcome.message << '\n' << outcome.evidence;
  }

  const SharedRun& run_;
  std::string id_;
};

void register_tests(SharedRun& run, const std::vector<const Check*>& checks) {
  std::set<std::pair<std::string, std::string>> taken;
  for (const Check* check : checks) {
    const std::string suite = suite_of(check->id);
    std::string name = test_name_of(check->id);
    while (!taken.emplace(suite, name).second) name += '_';
    const auto make = [&run, check] { return new CheckTest(run, check->id); };
    run.add(testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, check->id.c_str(),
                                  0, make),
            check->id);
  }
}

int run_tests(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  CommandLineParser parser("hip-conform-gtest", "Each check of hip-conform as a GoogleTest test.");
  Options command = parser.options();
  RunRequest request;
  ExpectOptions expect;
  std::string report;
  declare_request_options(command, request);
  expect.declare(command);
  command.describe("--expect", "Known failures, which count as skipped; repeatable");
  command.value({"--report", "FILE", "Also write the report"}, report);
  command.hide({"--shard"});
  command.describe("--target", "auto means gpu: a test never falls back to the emulator");
  if (!parser.parse({argv + 1, argv + argc})) return 0;
  if (request.settings.shard.count > 1) {
    throw InputError("instead of --shard, set GTEST_TOTAL_SHARDS and GTEST_SHARD_INDEX");
  }
  claim_outputs({report}, expect.layers);
  request.report = report;
  // A test has no way to say "passed, but on the emulator", so there is no fallback.
  if (request.target == TargetChoice::automatic) request.target = TargetChoice::gpu;

  const Catalogue catalogue = shipped_catalogue();
  auto* const run = new SharedRun(catalogue, request, expect.read(catalogue));
  testing::UnitTest::GetInstance()->listeners().Append(run);  // Takes ownership.
  register_tests(*run, catalogue.select(request.settings.filters, request.settings.excludes));
  catch_interrupts();
  const int failed = RUN_ALL_TESTS();
  const int status = std::max(failed, static_cast<int>(run->status()));
  if (status != 0 || !run->met_virtual_gpu()) return status;
  print(stderr, "hip-conform-gtest: no verdict, since the runtime's device is emulated\n");
  return static_cast<int>(ExitStatus::no_verdict);
}

}  // namespace
}  // namespace hipconform

int main(int argc, char** argv) {
  using hipconform::ExitStatus;
  try {
    hipconform::serve_if_worker(argc, argv, hipconform::shipped_catalogue);
    return hipconform::run_tests(argc, argv);
  } catch (const std::exception& error) {
    std::fputs(("hip-conform-gtest: " + hipconform::printable(error.what()) + "\n").c_str(),
               stderr);
    const bool bad_input = dynamic_cast<const hipconform::InputError*>(&error) != nullptr;
    return static_cast<int>(bad_input ? ExitStatus::bad_input : ExitStatus::no_verdict);
  }
}
