#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/host.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "bench/floors.hpp"
#include "embedded/bench_files.hpp"
#include "reports/gate/must_pass.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/worker/serve.hpp"
#include "suites/catalogue.hpp"
#include "tests/support/product.hpp"

namespace hipconform::bench {
namespace {

using namespace testing;

const Arguments all_parts{"floors", "sweep", "fp16", "math", "0.1", "catalogue", "screen"};
// They take minutes on the fastest GPU, so they run only if they are named.
const Arguments long_parts{"fma", "other-fma"};
const Arguments phases{"start_up", "compile",  "inputs",    "device",
                       "golden",   "readback", "procedures"};

Arguments product(const std::string& command) {
  return {executable_path().parent_path() / "hip-conform", command};
}

// A new one has empty caches.
struct ColdSandbox : Sandbox {
  ColdSandbox() { has_own_cache = true; }
};

// Runs the executable beside this one as a user would, and prints a row for each run.
class Runs {
 public:
  explicit Runs(Arguments options) : options_(std::move(options)) {
    fmt::print("{:34}{:>8}", "whole runs, in seconds", "wall");
    for (const std::string& phase : phases) fmt::print("{:>11}", phase);
    fmt::print("{:>8}{:>10}\n", "report", "peak MiB");
  }

  Report time(std::string_view title, const Sandbox& sandbox, const Arguments& arguments,
              const std::string& command = "run") const {
    const Stopwatch clock;
    const Outcome outcome = sandbox.run_program(product(command) + options_ + arguments);
    const double wall = clock.seconds();
    if (outcome.status > 1) throw std::runtime_error(outcome.out + outcome.err);

    Report report = sandbox.report();
    fmt::print("{:34}{:8.2f}", title, wall);
    for (const std::string& phase : phases) fmt::print("{:11.3f}", report.seconds[phase]);
    fmt::print("{:8.3f}{:10}\n", wall - report.seconds["total"], outcome.peak_memory_kib / 1024);
    std::fflush(stdout);
    return report;
  }

  void time_cold_and_warm(const std::string& title, const ColdSandbox& sandbox,
                          const Arguments& arguments) const {
    time(title + ", empty caches", sandbox, arguments);
    time(title + ", warm caches", sandbox, arguments);
  }

 private:
  Arguments options_;
};

using Comparison = std::vector<std::pair<std::string, double>>;

void time_floors(const RunRequest& request, Comparison& comparison) {
  WorkerLauncher launcher(request.timeout_seconds);
  Cache no_cache;
  Setup setup = set_up(request, launcher, no_cache);
  setup.executor.reset();
  const Environment& where = setup.worker_config.platform.environment;
  fmt::print("\n{} ({}), {} {}, {} threads of {}\n", where.target.device_name, where.target.arch,
             where.toolchain.name, where.toolchain.version, setup.worker_config.threads,
             where.host_cpu);
  const Floors floors = measure_floors(setup);
  comparison.insert(comparison.begin(),
                    {{"floor: bare digest kernel", floors.digest_kernel},
                     {"floor: bare host golden loop (AVX2)", floors.golden_loop},
                     {"floor: copy back, and compare (AVX2)", floors.copy_back + floors.compare}});
  if (floors.on_every_unit)
    comparison.emplace_back("floor: bare digest kernel on every unit", *floors.on_every_unit);
}

void time_sweeps(const Runs& runs, Comparison& comparison) {
  const auto only = [](const std::string& id) {
    return Arguments{"--depth", "exhaustive", "--filter", id};
  };
  const auto note = [&](std::string title, const Report& report, std::string_view id) {
    comparison.emplace_back("hip-conform: " + std::move(title), result_of(report, id).seconds);
  };
  const std::string add = "fp16/__hadd";
  const std::string subtract = "fp16/__hsub";
  const std::string convert = "fp16/__int2half_rz";
  const Arguments both = only(add) + Arguments{"--filter", subtract};

  const ColdSandbox sandbox;
  const Report cold = runs.time("two sweeps, empty caches", sandbox, both);
  const Report warm = runs.time("two sweeps, warm caches", sandbox, both);
  note("digests not cached, a run's first sweep", cold, add);
  note("digests not cached, its second", cold, subtract);
  note("digests cached, a run's first sweep", warm, add);
  note("digests cached, its second", warm, subtract);
  note("--readback",
       runs.time("one sweep, --readback", sandbox, only(add) + Arguments{"--readback"}), add);

  const std::string header = "wrong_rounding.h";
  const Arguments fault{"--option=-include",
                        "--option=" + sandbox.write(header, embedded_text(bench_files(), header))};
  const Report wrong = runs.time("one sweep, nearly all wrong", sandbox, only(convert) + fault);
  note(fmt::format("{} values wrong", result_of(wrong, convert).mismatches), wrong, convert);
}

void time_math(const Runs& runs, Comparison& comparison) {
  for (const auto& [name, function] : {std::pair{std::string_view("expf"), &sleef::exp},
                                       {"logf", &sleef::log},
                                       {"sinf", &sleef::sin},
                                       {"tanhf", &sleef::tanh},
                                       {"erfcf", &sleef::erfc}}) {
    const std::string id = fmt::format("math/{}", name);
    const ColdSandbox sandbox;
    const Report cold =
        runs.time(id + ", empty caches", sandbox, {"--depth", "exhaustive", "--filter", id});
    comparison.emplace_back(fmt::format("floor: bare SLEEF loop for {}", name),
                            time_sleef(function));
    comparison.emplace_back(fmt::format("hip-conform: {}, empty caches", id),
                            result_of(cold, id).seconds);
  }
  runs.time_cold_and_warm("math suite", ColdSandbox(), filters({"math"}));
}

void time_catalogue(const Runs& runs) {
  const ColdSandbox sandbox;
  runs.time_cold_and_warm("whole catalogue", sandbox, {});
  const Stopwatch clock;
  const Outcome outcome =
      sandbox.run_program(product("compare") + Arguments(200, "hip-conform-report.json") +
                          Arguments{"--html", "page.html"});
  if (outcome.status != 0) throw std::runtime_error(outcome.out + outcome.err);
  fmt::print("{:34}{:8.2f}{:{}}\n", "compare, 200 such reports", clock.seconds(),
             outcome.peak_memory_kib / 1024, 11 * phases.size() + 18);
}

void time_every_triple(const Runs& runs, const Arguments& functions) {
  for (const std::string& function : functions) {
    const Report report = runs.time("all 2^48 of " + function, ColdSandbox(),
                                    {"--depth", "full", "--filter", "fp16/" + function});
    const CheckResult& result = report.checks.at(0);
    fmt::print("  {} of {} cases wrong\n", result.mismatches, result.compared);
  }
}

void time_screening(const Runs& runs, Comparison& comparison) {
  const ColdSandbox sandbox;
  runs.time("default screening, empty caches", sandbox, {}, "screen");
  const Report warm = runs.time("default screening, warm caches", sandbox, {}, "screen");
  if (warm.settings.depth == Depth::quick) return;
  for (const char* id : {"fp16/__hadd", "fp16/__hadd2", "rounding/__dadd_rn"})
    comparison.emplace_back(fmt::format("screen: {} on every unit, cached", id),
                            result_of(warm, id).seconds);
}

void benchmark(Arguments words) {
  const auto first_option =
      std::ranges::find_if(words, [](const std::string& word) { return word.starts_with('-'); });
  const Arguments options(first_option, words.end());
  Arguments parts(words.begin(), first_option);
  if (parts.empty()) parts = all_parts;
  for (const std::string& part : parts) {
    if (std::ranges::count(all_parts + long_parts, part) == 0)
      throw InputError("no part is named " + part);
  }
  const auto wanted = [&](std::string_view part) { return std::ranges::count(parts, part) != 0; };

  CommandLineParser parser(
      "scripts/bench [PART]...",
      fmt::format("Times hip-conform beside its floors. Name the parts first.\n"
                  "By default: {}\nOnly if named: {}",
                  joined(all_parts, " "), joined(long_parts, " ")));
  RunRequest request;
  Options command = parser.options();
  declare_request_options(command, request);
  if (!parser.parse(options)) return;

  Comparison comparison;
  const Runs runs(options);
  if (wanted("sweep")) time_sweeps(runs, comparison);
  if (wanted("fp16")) runs.time_cold_and_warm("fp16 suite", ColdSandbox(), filters({"fp16"}));
  if (wanted("0.1"))
    runs.time_cold_and_warm("checks of 0.1", ColdSandbox(), filters(must_pass_list(1).ids()));
  if (wanted("math")) time_math(runs, comparison);
  if (wanted("catalogue")) time_catalogue(runs);
  if (wanted("screen")) time_screening(runs, comparison);
  if (wanted("fma")) time_every_triple(runs, {"__hfma"});
  if (wanted("other-fma")) time_every_triple(runs, {"__hfma_sat", "__hfma2", "__hfma2_sat"});

  // Last, since a child's peak memory counts that of its parent so far.
  if (wanted("floors")) time_floors(request, comparison);

  if (!comparison.empty()) fmt::print("\n{:56}{:>8}\n", "one sweep of 2^32 cases", "seconds");
  for (const auto& [title, seconds] : comparison) fmt::print("{:56}{:8.4f}\n", title, seconds);
}

}  // namespace
}  // namespace hipconform::bench

int main(int argc, char** argv) {
  try {
    hipconform::serve_if_worker(argc, argv, hipconform::shipped_catalogue);
    hipconform::bench::benchmark({argv + 1, argv + argc});
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::fputs(fmt::format("bench: {}\n", error.what()).c_str(), stderr);
    return EXIT_FAILURE;
  }
}
