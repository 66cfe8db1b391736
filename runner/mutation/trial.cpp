#include "runner/mutation/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <random>

#include "reports/io/errors.hpp"
#include "reports/io/files.hpp"
#include "reports/model/text.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/supervisor/run.hpp"
#include "runner/system/host.hpp"
#include "runner/system/thread_pool.hpp"
#include "suites/catalogue.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

bool found_wrong_results(const CheckResult& result) {
  return result.status == Status::fail && !result.classes.contains("does_not_build");
}

Report run_quietly(const RunRequest& request) {
  RunObserver nobody;
  Report report = run_checks(request, nobody);
  if (is_interrupted()) throw std::runtime_error("interrupted");
  return report;
}

// The run for `mutant`, but of the unchanged headers.
RunRequest control_run(const Mutant& mutant, const MutationRequest& request, Depth depth) {
  RunRequest run = request.run;
  run.headers = "reference";
  run.depth = depth;
  if (!mutant.arch.empty()) run.arch = mutant.arch;
  auto& options = run.settings.options;
  options.insert(options.end(), mutant.options.begin(), mutant.options.end());
  const bool whole_suite = request.whole_suite && depth == Depth::quick;
  run.settings.filters = {whole_suite ? mutant.check.substr(0, mutant.check.find('/'))
                                      : mutant.check};
  return run;
}

// A check that fails anyway would seem to catch every mutant.
void require_clean_controls(const std::vector<Trial*>& trials, const MutationRequest& request,
                            Depth depth) {
  using Setting = std::pair<std::string, std::vector<std::string>>;
  std::map<Setting, RunRequest> runs;
  for (const Trial* trial : trials) {
    const RunRequest own = control_run(*trial->mutant, request, depth);
    auto& filters =
        runs.try_emplace({own.arch, own.settings.options}, own).first->second.settings.filters;
    filters.push_back(own.settings.filters.front());
  }
  for (const auto& [setting, run] : runs) {
    for (const CheckResult& result : run_quietly(run).checks) {
      if (result.status != Status::fail && result.status != Status::error) continue;
      throw std::runtime_error(fmt::format("{} ends in {} with no fault planted: {}", result.id,
                                           name_of(result.status), result.reason));
    }
  }
}

void plant(const Mutant& mutant, const fs::path& folder) {
  fs::create_directories(folder / "hip/reference");  // This marks a copy of the reference set.
  for (const auto& [name, text] : mutated_files(mutant)) {
    write_file_atomically(folder / name, text + "\n", Durability::cache);
  }
}

void record(const CheckResult& result, Depth depth, Trial& trial) {
  if (found_wrong_results(result)) {
    trial.fate = depth == Depth::quick ? Fate::caught_quick : Fate::caught_exhaustive;
    trial.evidence = result.examples.empty() ? result.reason : result.examples.front().text;
    return;
  }
  const bool ran = result.status != Status::fail && result.status != Status::error;
  trial.fate = ran ? Fate::missed : Fate::broken;
  trial.evidence = std::string(name_of(result.status));
  if (!result.reason.empty()) trial.evidence += ": " + result.reason;
}

void attempt(Trial& trial, RunRequest run) {
  const TemporaryFolder folder;
  plant(*trial.mutant, folder.path());
  run.headers = folder.path().string();
  try {
    for (const CheckResult& result : run_quietly(run).checks) {
      if (result.id == trial.mutant->check) {
        record(result, *run.depth, trial);
      } else if (found_wrong_results(result)) {
        trial.also_caught_by.push_back(result.id);
      }
    }
  } catch (const InputError& nothing_builds) {
    trial.fate = Fate::broken;
    trial.evidence = nothing_builds.what();
  }
}

void require_fit(const Mutant& mutant) {
  if (find_check(mutant.check) == nullptr) {
    throw InputError(fmt::format("{}: there is no check {}", mutant.origin, mutant.check));
  }
  mutated_files(mutant);
}

}  // namespace

std::vector<Mutant> sample_of(std::vector<Mutant> mutants, std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  while (mutants.size() > count) {
    mutants.erase(mutants.begin() + static_cast<std::ptrdiff_t>(random() % mutants.size()));
  }
  return mutants;
}

std::vector<Trial> try_mutants(const std::vector<Mutant>& mutants, const MutationRequest& request,
                               const std::function<void(const Trial&)>& decided) {
  std::vector<Trial> trials(mutants.size());
  std::vector<Trial*> open;
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    require_fit(mutants[i]);
    trials[i].mutant = &mutants[i];
    open.push_back(&trials[i]);
  }
  const bool second_try = request.run.depth != Depth::quick;
  const auto is_decided = [&](const Trial* trial) {
    return trial->fate != Fate::missed || !second_try;
  };

  // A quick run is too short to share among cores, so each core takes a mutant of its own.
  require_clean_controls(open, request, Depth::quick);
  std::mutex telling;
  ThreadPool pool(request.run.jobs != 0 ? request.run.jobs : usable_cores());
  pool.for_ranges(open.size(), 1, [&](std::size_t index, std::size_t) {
    if (is_interrupted()) throw std::runtime_error("interrupted");
    RunRequest run = control_run(mutants[index], request, Depth::quick);
    run.jobs = 1;
    attempt(trials[index], std::move(run));
    const std::scoped_lock lock(telling);
    if (is_decided(&trials[index])) decided(trials[index]);
  });

  std::erase_if(open, is_decided);
  require_clean_controls(open, request, Depth::exhaustive);
  for (Trial* trial : open) {
    attempt(*trial, control_run(*trial->mutant, request, Depth::exhaustive));
    decided(*trial);
  }
  return trials;
}

}  // namespace hipconform
