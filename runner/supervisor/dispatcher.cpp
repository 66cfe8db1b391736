#include "runner/supervisor/dispatcher.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/consistency.hpp"
#include "reports/model/counts.hpp"
#include "reports/model/mismatch.hpp"
#include "reports/model/units.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/toolchain/flags.hpp"

namespace hipconform {
namespace {

// A slice of more cases would take too long on every unit.
constexpr double max_cases_followed_up = 0x1p35;

void label(CheckResult& result, const WorkItem& item) {
  result.id = item.check->id;
  result.covers = item.check->covered_names();
  result.rule = item.check->rule;
  result.slice = item.slice;
}

// A procedure may set its own status, so what a pass and a skip mean is enforced here, once for
// all.
void distrust_unfounded_status(CheckResult& result) {
  std::optional<std::string> flaw = contradiction_in(result);
  if (result.status == Status::skip && !result.skip_kind) flaw = "it is a skip of no kind";
  if (flaw) {
    result.reason = "the check claimed a result that its counts do not support: " + *flaw;
    result.status = Status::error;
  }
  if (result.status != Status::pass && result.reason.empty())
    result.reason = "the check gave no reason";
}

CheckResult error(std::string reason) {
  return {.status = Status::error, .reason = std::move(reason)};
}

[[noreturn]] void refuse_users_code(const Check& check, std::string_view log) {
  const bool lacks_header = log.find("file not found") != std::string_view::npos;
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

// Checks that need a fresh worker come first, while there are some. Then come those that need the
// device to themselves, which leave the host's cores to the compilers. Items that share their
// inputs follow one another, so that each table is made once.
std::vector<WorkItem> in_running_order(std::vector<WorkItem> items) {
  std::ranges::stable_sort(items, {}, [](const WorkItem& item) {
    return std::tuple(!item.check->fresh_process, item.check->exclusive_use == ExclusiveUse::none,
                      item.input_group.value_or(SIZE_MAX));
  });
  return items;
}

}  // namespace

CheckResult error_in(const WorkItem& item, std::string reason) {
  CheckResult result = error(std::move(reason));
  label(result, item);
  return result;
}

Dispatcher::Dispatcher(Setup& setup, WorkerLauncher& launcher, Cache& cache, RunObserver& observer)
    : setup_(setup),
      launcher_(launcher),
      cache_(cache),
      observer_(observer),
      compile_only_(!setup.executor),
      switches_(switches_in(setup.worker_config.platform.settings.options)),
      devices_(std::move(setup.executor), setup.worker_config, launcher) {}

void Dispatcher::run(const std::vector<WorkItem>& items, const Sink& sink) {
  sink_ = &sink;
  if (!compile_only_) devices_.grow_for(items);
  enqueue(in_running_order(items));
  const Stopwatch clock;
  CompilePool pool(queue_, setup_.compile_config, setup_.worker_config.toolchain, launcher_, store_,
                   cache_, setup_.worker_config.threads, setup_.temps);
  while (!is_interrupted()) {
    pool.advance();
    advance_stages();
    pool.advance();
    if (pool.is_done()) seconds_.try_emplace("compile", clock.seconds());
    devices_.advance();
    take_in_answers();
    start_ready_jobs(!pool.is_done());
    pool.advance();
    send_further_programs();
    if (running_.empty() && waiting_.empty()) break;
    report_progress();
    std::vector<const WorkerProcess*> workers = pool.workers();
    std::ranges::copy(devices_.workers(), std::back_inserter(workers));
    WorkerProcess::wait_for_any(workers);
  }
}

void Dispatcher::enqueue(const std::vector<WorkItem>& items) {
  const Platform& platform = setup_.worker_config.platform;
  for (const WorkItem& item : items) {
    total_cost_ += item.cost;
    if (std::optional<Skip> skip = unmet_need(item.check->needs, platform)) {
      // A run must not conform without a check that the user wrote.
      if (item.check->needs.is_users_code)
        throw std::runtime_error(item.check->id + " cannot run: " + skip->reason);
      deliver({item}, skipped(std::move(*skip)));
      continue;
    }
    Job& job = waiting_.emplace_back(Job{item, feature_probes(item.check->needs, platform)});
    for (const FeatureProbe& probe : job.probes) job.programs.push_back(queue_.add(probe.program));
  }
  // After all the probes, which are then built first.
  for (Job& job : waiting_) {
    if (job.probes.empty()) queue_next_stage(job);
  }
}

void Dispatcher::queue_next_stage(Job& job) {
  const Platform& platform = setup_.worker_config.platform;
  const SweepMode mode =
      job.item.screening_round ? SweepMode::on_every_unit : SweepMode::on_any_unit;
  job.plain_call_builds =
      job.stage == Stage::prerequisites && std::ranges::all_of(job.programs, [&](auto number) {
        return queue_.outcome(number)->kind == BuildOutcome::Kind::built;
      });
  std::vector<Program> programs;
  if (job.stage == Stage::probes) programs = prerequisites_of(*job.item.check, platform);
  job.stage = programs.empty() ? Stage::own_programs : Stage::prerequisites;
  if (programs.empty()) programs = programs_of(*job.item.check, platform, mode);
  job.programs.clear();
  for (const Program& program : programs) job.programs.push_back(queue_.add(program));
}

// A probe that does not build is no reason to skip: the check's own programs then show the fault.
std::optional<Skip> Dispatcher::skip_after_stage(const Job& job) const {
  for (std::size_t k = 0; k < job.programs.size(); ++k) {
    const BuildOutcome& outcome = *queue_.outcome(job.programs[k]);
    if (job.stage == Stage::prerequisites && outcome.kind == BuildOutcome::Kind::rejected) {
      return Skip{SkipKind::unsupported,
                  switches_.empty()
                      ? "the plain call does not build, which its own check reports"
                      : "the plain call does not build with " + joined(switches_, " and ")};
    }
    if (job.stage == Stage::probes && outcome.kind == BuildOutcome::Kind::built &&
        job.probes[k].finds_absent(read_file(outcome.code_object, max_code_object_bytes))) {
      return job.probes[k].if_absent;
    }
  }
  return std::nullopt;
}

void Dispatcher::advance_stages() {
  // All move on at once, so that the programs which follow form the same batches in every run. A
  // batch is what the code cache holds.
  const auto is_early = [](const Job& job) { return job.stage < Stage::own_programs; };
  const auto holds_up = [&](const Job& job) { return is_early(job) && !is_compiled(job); };
  while (std::ranges::any_of(waiting_, is_early) && std::ranges::none_of(waiting_, holds_up)) {
    std::erase_if(waiting_, [&](Job& job) {
      if (!is_early(job)) return false;
      std::optional<Skip> skip = skip_after_stage(job);
      if (skip) {
        deliver(job, skipped(std::move(*skip)));
      } else {
        queue_next_stage(job);
      }
      return skip.has_value();
    });
  }
}

bool Dispatcher::is_compiled(const Job& job) const {
  const auto is_known = [&](auto number) { return queue_.outcome(number).has_value(); };
  return std::ranges::all_of(job.programs, is_known) && std::ranges::all_of(job.further, is_known);
}

// Says whether there was anything to queue.
bool Dispatcher::queue_without_switches(Job& job) {
  if (switches_.empty() || job.stage != Stage::own_programs || job.item.check->needs.is_users_code)
    return false;
  job.stage = Stage::without_switches;
  for (const std::size_t number : job.programs) {
    Program program = queue_.program(number);
    if (program.may_be_rejected || queue_.outcome(number)->kind != BuildOutcome::Kind::rejected)
      continue;
    for (const std::string& name : switches_) program.options.push_back("-U" + name);
    job.further.push_back(queue_.add(program));
  }
  return !job.further.empty();
}

void Dispatcher::send_further_programs() {
  for (Job& job : running_) {
    if (job.worker->is_busy() || !is_compiled(job)) continue;
    ProgramsBuilt request;
    for (const std::size_t number : std::exchange(job.further, {}))
      request.programs.push_back(*queue_.outcome(number));
    job.worker->send(request);
  }
}

std::optional<CheckResult> Dispatcher::result_without_running(const Job& job) const {
  const auto builds = [&](auto number) {
    return queue_.outcome(number)->kind == BuildOutcome::Kind::built;
  };
  if (!job.further.empty() && std::ranges::all_of(job.further, builds))
    return skipped({SkipKind::not_applicable,
                    "what it tests is not declared with " + joined(switches_, " and ")});
  for (const std::size_t number : job.programs) {
    const BuildOutcome& outcome = *queue_.outcome(number);
    if (builds(number)) continue;
    // A compiler that builds the plain call works here, so the program is what makes it crash.
    if (outcome.kind == BuildOutcome::Kind::crashed && job.plain_call_builds)
      return build_failure(outcome.log);
    if (outcome.kind != BuildOutcome::Kind::rejected) return error(outcome.log);
    if (std::optional<std::string> reason = skip_reason_in(outcome.log)) {
      return skipped({SkipKind::unsupported, std::move(*reason)});
    }
    if (job.item.check->needs.is_users_code) refuse_users_code(*job.item.check, outcome.log);
    if (!queue_.program(number).may_be_rejected) return build_failure(outcome.log);
  }
  if (compile_only_ && !job.item.check->only_reads_code)
    return skipped({SkipKind::environment, "compiled, but not run"});
  if (!devices_.device_lost().empty()) return error(devices_.device_lost());
  return std::nullopt;
}

void Dispatcher::start_ready_jobs(bool is_compiling) {
  const auto may_start_more = [&] {
    if (is_interrupted() || devices_.is_all_busy()) return false;
    // The compilers take what cores one check leaves idle. More checks would starve them.
    return running_.empty() ||
           (!is_compiling && running_.front().item.exclusive_use() == ExclusiveUse::none);
  };
  for (auto next = waiting_.begin(); next != waiting_.end() && may_start_more();) {
    const auto job = next++;
    if (job->stage < Stage::own_programs || !is_compiled(*job) || queue_without_switches(*job))
      continue;
    if (std::optional<CheckResult> result = result_without_running(*job)) {
      deliver(*job, std::move(*result));
      waiting_.erase(job);
      continue;
    }
    const ExclusiveUse use = job->item.exclusive_use();
    if (use == ExclusiveUse::device_and_host && is_compiling) continue;
    // No later job starts either, or this one could wait to the end.
    if (use != ExclusiveUse::none && !running_.empty()) return;
    if (try_to_start(*job)) running_.splice(running_.end(), waiting_, job);
  }
}

bool Dispatcher::try_to_start(Job& job) {
  job.worker = devices_.take(job.item);
  if (job.worker == nullptr) return false;
  Execute request{job.item.check->id, job.item.slice, {}, job.item.screening_round};
  for (const std::size_t number : job.programs) request.programs.push_back(*queue_.outcome(number));
  job.worker->send(request);
  return true;
}

void Dispatcher::take_in_answers() {
  std::erase_if(running_, [this](Job& job) {
    std::optional<Answer> answer = job.worker->poll();
    if (!answer) return false;
    auto* const wanted = std::get_if<ProgramsWanted>(&answer->reply);
    if (wanted == nullptr) {
      take_in(job, std::move(*answer));
      return true;
    }
    for (Program& program : wanted->programs) {
      add_includes(job.item.check->needs, setup_.worker_config.platform, program);
      job.further.push_back(queue_.add(program));
    }
    return false;
  });
}

void Dispatcher::take_in(const Job& job, Answer answer) {
  if (answer.kind != Answer::Kind::done || job.item.check->fresh_process) {
    devices_.retire(job.worker);
  } else {
    devices_.give_back(job.worker);
  }
  if (answer.kind != Answer::Kind::done) {
    deliver(job, error(answer.explain("the worker")));
    return;
  }
  auto& [result, damaged, seconds, units] = std::get<Executed>(answer.reply);
  damaged_ += damaged;
  for (const auto& [phase, spent] : seconds) seconds_[phase] += spent;
  if (!units.empty()) units_ = std::move(units);
  distrust_unfounded_status(result);
  if (!look_for_faulty_unit(job, result)) deliver(job, std::move(result));
}

// An ordinary run reads a row back wherever the device puts it, so one steadily wrong unit looks
// intermittent. The item is then screened, with each row in its own lane of each SIMD in turn.
bool Dispatcher::look_for_faulty_unit(Job job, const CheckResult& result) {
  const std::uint64_t lanes = setup_.worker_config.platform.wave_size;
  std::optional<std::uint64_t>& round = job.item.screening_round;
  if (job.unexplained) {
    *round += lanes;
    if (has_faulty_unit(result) || !is_judged(result) || *round == simds_per_unit * lanes)
      return false;
  } else {
    if (round || !result.intermittent || job.item.check->procedure ||
        job.item.cases > max_cases_followed_up) {
      return false;
    }
    job.unexplained = result;
    round = 0;
    queue_next_stage(job);
  }
  waiting_.push_front(std::move(job));
  return true;
}

void Dispatcher::deliver(const Job& job, CheckResult result) {
  if (job.unexplained && !has_faulty_unit(result)) result = *job.unexplained;
  label(result, job.item);
  for (const std::size_t number : job.programs) {
    const FileDigests& files = queue_.outcome(number)->other_files;
    result.files.insert(files.begin(), files.end());
  }
  setup_.temps.list(result.id, job.programs);
  done_cost_ += job.item.cost;
  (*sink_)(std::move(result));
}

void Dispatcher::report_progress() {
  double done = done_cost_;
  for (const Job& job : running_) done += job.item.cost * job.worker->share_done();
  observer_.progressed(done / std::max(total_cost_, 1e-9),
                       running_.empty() ? "compiling" : running_.front().item.check->id.c_str());
}

}  // namespace hipconform
