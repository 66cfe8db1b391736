#include "runner/supervisor/job_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/mismatch.hpp"
#include "runner/jit/diagnostics.hpp"
#include "runner/toolchain/flags.hpp"

namespace hipconform {
namespace {

[[noreturn]] void refuse_users_code(const Check& check, std::string_view log) {
  const bool lacks_header = contains(log, "file not found");
  throw InputError(fmt::format(
      "{} does not build{}:\n{}", check.id,
      lacks_header ? " (a source that includes the standard library needs --compiler hipcc)" : "",
      abridged(log)));
}

CheckResult build_failure(std::string_view log) {
  CheckResult result{.status = Status::fail, .reason = "does not build: " + abridged(log)};
  result.planned = result.compared = result.mismatches = 1;
  result.classes[name_of(Mismatch::does_not_build)] = 1;
  return result;
}

}  // namespace

JobBuilder::JobBuilder(const Platform& platform)
    : platform_(platform), opt_out_macros_(opt_out_macros_in(platform.settings.options)) {}

Job JobBuilder::queue_probes(const WorkItem& item) {
  Job job{item, feature_probes(item.check->needs, platform_)};
  for (const FeatureProbe& probe : job.probes) job.programs.push_back(queue_.add(probe.program));
  return job;
}

void JobBuilder::queue_requested(Job& job, std::vector<Program> programs) {
  for (Program& program : programs) {
    add_includes(job.item.check->needs, platform_, program);
    job.requested_programs.push_back(queue_.add(program));
  }
}

std::vector<BuildOutcome> JobBuilder::outcomes_of(const std::vector<std::size_t>& programs) const {
  std::vector<BuildOutcome> outcomes;
  outcomes.reserve(programs.size());
  for (const std::size_t number : programs) outcomes.push_back(*queue_.outcome(number));
  return outcomes;
}

void JobBuilder::queue_next_stage(Job& job) {
  const SweepMode mode =
      job.item.screening_round ? SweepMode::on_every_unit : SweepMode::on_any_unit;
  job.plain_call_builds =
      job.stage == Job::Stage::prerequisites && std::ranges::all_of(job.programs, [&](auto number) {
        return queue_.outcome(number)->is_built();
      });
  std::vector<Program> programs;
  if (job.stage == Job::Stage::probes) programs = prerequisites_of(*job.item.check, platform_);
  job.stage = programs.empty() ? Job::Stage::own_programs : Job::Stage::prerequisites;
  if (programs.empty()) programs = programs_of(*job.item.check, platform_, mode);
  job.programs.clear();
  for (const Program& program : programs) job.programs.push_back(queue_.add(program));
}

// A probe that does not build is no reason to skip: the check's own programs then show the fault.
std::optional<Skip> JobBuilder::skip_after_stage(const Job& job) const {
  for (std::size_t k = 0; k < job.programs.size(); ++k) {
    const BuildOutcome& outcome = *queue_.outcome(job.programs[k]);
    if (job.stage == Job::Stage::prerequisites && outcome.kind == BuildOutcome::Kind::rejected) {
      return Skip{SkipKind::unsupported,
                  opt_out_macros_.empty()
                      ? "the plain call does not build, which its own check reports"
                      : "the plain call does not build with " + joined(opt_out_macros_, " and ")};
    }
    if (job.stage == Job::Stage::probes && outcome.is_built() &&
        job.probes[k].finds_absent(read_file(outcome.code_object, max_code_object_bytes))) {
      return job.probes[k].if_absent;
    }
  }
  return std::nullopt;
}

void JobBuilder::advance_stages(std::list<Job>& jobs, const OnSkip& on_skip) {
  // All move on at once, so that the programs which follow form the same batches in every run. A
  // batch is what the code cache holds.
  const auto holds_up = [&](const Job& job) { return job.is_early() && !is_compiled(job); };
  while (std::ranges::any_of(jobs, &Job::is_early) && std::ranges::none_of(jobs, holds_up)) {
    std::erase_if(jobs, [&](Job& job) {
      if (!job.is_early()) return false;
      std::optional<Skip> skip = skip_after_stage(job);
      if (skip) {
        on_skip(job, std::move(*skip));
      } else {
        queue_next_stage(job);
      }
      return skip.has_value();
    });
  }
}

bool JobBuilder::is_compiled(const Job& job) const {
  const auto is_known = [&](auto number) { return queue_.outcome(number).has_value(); };
  return std::ranges::all_of(job.programs, is_known) &&
         std::ranges::all_of(job.retried_programs, is_known) &&
         std::ranges::all_of(job.requested_programs, is_known);
}

bool JobBuilder::retry_without_opt_outs(Job& job) {
  if (opt_out_macros_.empty() || job.stage != Job::Stage::own_programs ||
      job.item.check->needs.is_users_code)
    return false;
  job.stage = Job::Stage::without_opt_outs;
  for (const std::size_t number : job.programs) {
    Program program = queue_.program(number);
    if (program.may_be_rejected || queue_.outcome(number)->kind != BuildOutcome::Kind::rejected)
      continue;
    for (const std::string& name : opt_out_macros_) program.options.push_back("-U" + name);
    job.retried_programs.push_back(queue_.add(program));
  }
  return !job.retried_programs.empty();
}

std::optional<CheckResult> JobBuilder::result_of_builds(const Job& job) const {
  const auto builds = [&](auto number) { return queue_.outcome(number)->is_built(); };
  if (!job.retried_programs.empty() && std::ranges::all_of(job.retried_programs, builds))
    return skipped({SkipKind::not_applicable,
                    "what it tests is not declared with " + joined(opt_out_macros_, " and ")});
  for (const std::size_t number : job.programs) {
    const BuildOutcome& outcome = *queue_.outcome(number);
    if (builds(number)) continue;
    // A compiler that builds the plain call works here, so the program is what makes it crash.
    if (outcome.kind == BuildOutcome::Kind::crashed && job.plain_call_builds)
      return build_failure(outcome.log);
    if (outcome.kind != BuildOutcome::Kind::rejected)
      return CheckResult{.status = Status::error, .reason = outcome.log};
    if (std::optional<std::string> reason = skip_reason_in(outcome.log)) {
      return skipped({SkipKind::unsupported, std::move(*reason)});
    }
    if (job.item.check->needs.is_users_code) refuse_users_code(*job.item.check, outcome.log);
    if (!queue_.program(number).may_be_rejected) return build_failure(outcome.log);
  }
  return std::nullopt;
}

}  // namespace hipconform
