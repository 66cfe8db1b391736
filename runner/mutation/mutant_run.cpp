#include "runner/mutation/mutant_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <random>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/host.hpp"
#include "base/thread_pool.hpp"
#include "reports/model/mismatch.hpp"
#include "reports/model/names.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/supervisor/run.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

bool found_wrong_results(const CheckResult& result) {
  return result.status == Status::fail && !failed_to_build(result);
}

Report run_quietly(const Catalogue& catalogue, const RunRequest& request) {
  RunObserver nobody;
  Report report = run_checks(catalogue, request, nobody);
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
void require_clean_controls(const Catalogue& catalogue, const std::vector<MutantRun*>& mutant_runs,
                            const MutationRequest& request, Depth depth) {
  using Setting = std::pair<std::string, std::vector<std::string>>;
  std::map<Setting, RunRequest> runs;
  for (const MutantRun* mutant_run : mutant_runs) {
    const RunRequest own = control_run(*mutant_run->mutant, request, depth);
    auto& filters =
        runs.try_emplace({own.arch, own.settings.options}, own).first->second.settings.filters;
    filters.push_back(own.settings.filters.front());
  }
  for (const auto& [setting, run] : runs) {
    for (const CheckResult& result : run_quietly(catalogue, run).checks) {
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

void record(const CheckResult& result, Depth depth, MutantRun& mutant_run) {
  if (found_wrong_results(result)) {
    mutant_run.outcome =
        depth == Depth::quick ? MutantOutcome::caught_quick : MutantOutcome::caught_exhaustive;
    mutant_run.evidence = result.examples.empty() ? result.reason : result.examples.front().text;
    return;
  }
  const bool ran = result.status != Status::fail && result.status != Status::error;
  mutant_run.outcome = ran ? MutantOutcome::missed : MutantOutcome::broken;
  mutant_run.evidence = std::string(name_of(result.status));
  if (!result.reason.empty()) mutant_run.evidence += ": " + result.reason;
}

void attempt(const Catalogue& catalogue, MutantRun& mutant_run, RunRequest run) {
  const TemporaryFolder folder;
  plant(*mutant_run.mutant, folder.path());
  run.headers = folder.path().string();
  try {
    for (const CheckResult& result : run_quietly(catalogue, run).checks) {
      if (result.id == mutant_run.mutant->check) {
        record(result, *run.depth, mutant_run);
      } else if (found_wrong_results(result)) {
        mutant_run.also_caught_by.push_back(result.id);
      }
    }
  } catch (const InputError& nothing_builds) {
    mutant_run.outcome = MutantOutcome::broken;
    mutant_run.evidence = nothing_builds.what();
  }
}

void require_fit(const Catalogue& catalogue, const Mutant& mutant) {
  if (catalogue.find(mutant.check) == nullptr) {
    throw InputError(fmt::format("{}: there is no check {}", mutant.origin, mutant.check));
  }
  mutated_files(mutant);
}

// A vendor's headers have faults of their own, so a mutant must add to what `control` found.
void record_generic(const CheckResult& result, const CheckResult& control, MutantRun& mutant_run) {
  record(result, Depth::quick, mutant_run);
  if (mutant_run.outcome != MutantOutcome::caught_quick || control.status != Status::fail) return;
  if (result.mismatch_digest == control.mismatch_digest) {
    mutant_run.outcome = MutantOutcome::not_applicable;
    mutant_run.evidence = "the check has just these wrong results with no fault planted";
  } else {
    mutant_run.evidence =
        fmt::format("other wrong results than with no fault planted: {} cases against {}",
                    result.mismatches, control.mismatches);
  }
}

using ResultsById = std::map<std::string, CheckResult>;

ResultsById results_of(std::vector<Check> checks, RunRequest run) {
  run.depth = Depth::quick;
  run.settings.filters.clear();
  ResultsById results;
  for (CheckResult& result : run_quietly(Catalogue(std::move(checks)), run).checks) {
    results[result.id] = std::move(result);
  }
  return results;
}

// Each is in its own check's code alone, so one run can try a mutant of every check.
void try_generic(const Catalogue& catalogue, std::vector<MutantRun*> open, const RunRequest& run,
                 const std::function<void(const MutantRun&)>& decided) {
  const auto first_of_each_check = [&] {
    std::map<std::string, MutantRun*> round;
    for (MutantRun* mutant_run : open) round.try_emplace(mutant_run->mutant->check, mutant_run);
    return round;
  };
  if (open.empty()) return;
  std::vector<Check> unchanged;
  for (const auto& [id, mutant_run] : first_of_each_check()) unchanged.push_back(catalogue.at(id));
  const ResultsById controls = results_of(std::move(unchanged), run);
  std::erase_if(open, [&](MutantRun* mutant_run) {
    const CheckResult& control = controls.at(mutant_run->mutant->check);
    if (control.status != Status::skip && !failed_to_build(control)) return false;
    mutant_run->outcome = MutantOutcome::not_applicable;
    mutant_run->evidence = fmt::format("{}: {}", name_of(control.status), control.reason);
    decided(*mutant_run);
    return true;
  });

  while (!open.empty()) {
    const std::map<std::string, MutantRun*> round = first_of_each_check();
    std::vector<Check> mutated;
    for (const auto& [id, mutant_run] : round)
      mutated.emplace_back(catalogue.at(id)).planted = mutant_run->mutant->generic;
    const ResultsById results = results_of(std::move(mutated), run);
    for (const auto& [id, mutant_run] : round) {
      record_generic(results.at(id), controls.at(id), *mutant_run);
      decided(*mutant_run);
      std::erase(open, mutant_run);
    }
  }
}

}  // namespace

std::vector<Mutant> sample_of(std::vector<Mutant> mutants, std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  while (mutants.size() > count) {
    mutants.erase(mutants.begin() + static_cast<std::ptrdiff_t>(random() % mutants.size()));
  }
  return mutants;
}

std::vector<MutantRun> try_mutants(const Catalogue& catalogue, const std::vector<Mutant>& mutants,
                                   const MutationRequest& request,
                                   const std::function<void(const MutantRun&)>& decided) {
  std::vector<MutantRun> mutant_runs(mutants.size());
  std::vector<MutantRun*> open;
  std::vector<MutantRun*> generic;
  for (std::size_t i = 0; i < mutants.size(); ++i) {
    require_fit(catalogue, mutants[i]);
    mutant_runs[i].mutant = &mutants[i];
    (mutants[i].generic ? generic : open).push_back(&mutant_runs[i]);
  }
  const bool second_try = request.run.depth != Depth::quick;
  const auto is_decided = [&](const MutantRun* mutant_run) {
    return mutant_run->outcome != MutantOutcome::missed || !second_try;
  };

  // A quick run is too short to share among cores, so each core takes a mutant of its own.
  require_clean_controls(catalogue, open, request, Depth::quick);
  std::mutex telling;
  ThreadPool pool(request.run.jobs != 0 ? request.run.jobs : usable_cores());
  pool.for_ranges(open.size(), 1, [&](std::size_t index, std::size_t) {
    if (is_interrupted()) throw std::runtime_error("interrupted");
    MutantRun& mutant_run = *open[index];
    RunRequest run = control_run(*mutant_run.mutant, request, Depth::quick);
    run.jobs = 1;
    attempt(catalogue, mutant_run, std::move(run));
    const std::scoped_lock lock(telling);
    if (is_decided(&mutant_run)) decided(mutant_run);
  });

  std::erase_if(open, is_decided);
  require_clean_controls(catalogue, open, request, Depth::exhaustive);
  for (MutantRun* mutant_run : open) {
    attempt(catalogue, *mutant_run, control_run(*mutant_run->mutant, request, Depth::exhaustive));
    decided(*mutant_run);
  }
  try_generic(catalogue, generic, request.run, decided);
  return mutant_runs;
}

}  // namespace hipconform
