#include "runner/supervisor/dispatcher.hpp"

#include <algorithm>

#include "reports/model/conclude.hpp"
#include "reports/model/consistency.hpp"
#include "reports/model/counts.hpp"
#include "reports/model/units.hpp"
#include "runner/supervisor/interrupt.hpp"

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

// Checks that need a fresh worker come first, while unused workers remain. Then come those that
// need the device to themselves, which leave the host's cores to the compilers. Items that share
// their inputs follow one another, so that each table is made once.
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
      devices_(std::move(setup.executor), setup.worker_config, launcher),
      builder_(setup.worker_config.platform) {}

void Dispatcher::run(const std::vector<WorkItem>& items, const Sink& sink) {
  sink_ = &sink;
  if (!compile_only_) devices_.grow_for(items);
  enqueue(in_running_order(items));
  const Stopwatch clock;
  CompilePool pool(builder_.queue(), setup_.compile_config, setup_.worker_config.toolchain,
                   launcher_, store_, cache_, setup_.worker_config.threads, setup_.temps);
  while (!is_interrupted()) {
    pool.advance();
    builder_.advance_stages(
        waiting_, [this](const Job& job, Skip skip) { deliver(job, skipped(std::move(skip))); });
    pool.advance();
    if (!is_compiling(pool)) seconds_.try_emplace("compile", clock.seconds());
    devices_.advance(observer_);
    take_in_answers();
    start_ready_jobs(is_compiling(pool));
    pool.advance();
    send_requested_programs();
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
    waiting_.push_back(builder_.queue_probes(item));
  }
  // After all the probes, which are then built first.
  for (Job& job : waiting_) {
    if (job.probes.empty()) builder_.queue_next_stage(job);
  }
}

// Between two stages the pool is idle, although more programs are to come.
bool Dispatcher::is_compiling(const CompilePool& pool) {
  return !pool.is_done() || builder_.queue().has_unbatched() ||
         std::ranges::any_of(waiting_, &Job::is_early);
}

void Dispatcher::send_requested_programs() {
  for (Job& job : running_) {
    if (job.worker->is_busy() || !builder_.is_compiled(job)) continue;
    job.worker->send(
        ProgramsBuilt{builder_.outcomes_of(std::exchange(job.requested_programs, {}))});
  }
}

std::optional<CheckResult> Dispatcher::result_without_running(const Job& job) const {
  if (std::optional<CheckResult> result = builder_.result_of_builds(job)) return result;
  if (compile_only_ && !job.item.check->only_reads_code)
    return skipped({SkipKind::environment, "compiled, but not run"});
  if (!devices_.device_lost().empty()) return error(devices_.device_lost());
  return std::nullopt;
}

void Dispatcher::start_ready_jobs(bool compiling) {
  const auto may_start_more = [&] {
    if (is_interrupted() || devices_.is_all_busy()) return false;
    // The compilers take what cores one check leaves idle. More checks would starve them.
    return running_.empty() ||
           (!compiling && running_.front().item.exclusive_use() == ExclusiveUse::none);
  };
  for (auto next = waiting_.begin(); next != waiting_.end() && may_start_more();) {
    const auto job = next++;
    if (job->is_early() || !builder_.is_compiled(*job) || builder_.retry_without_opt_outs(*job))
      continue;
    if (std::optional<CheckResult> result = result_without_running(*job)) {
      deliver(*job, std::move(*result));
      waiting_.erase(job);
      continue;
    }
    const ExclusiveUse use = job->item.exclusive_use();
    if (use == ExclusiveUse::device_and_host && compiling) continue;
    if (use != ExclusiveUse::none && devices_.is_opening()) continue;
    // No later job starts either, or this one could wait to the end.
    if (use != ExclusiveUse::none && !running_.empty()) return;
    if (try_to_start(*job)) running_.splice(running_.end(), waiting_, job);
  }
}

bool Dispatcher::try_to_start(Job& job) {
  job.worker = devices_.take(job.item);
  if (job.worker == nullptr) return false;
  job.worker->send(Execute{job.item.check->id, job.item.slice, builder_.outcomes_of(job.programs),
                           job.item.screening_round});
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
    builder_.queue_requested(job, std::move(wanted->programs));
    return false;
  });
}

void Dispatcher::take_in(const Job& job, Answer answer) {
  if (answer.kind != Answer::Kind::done) {
    devices_.retire(job.worker);
    deliver(job, error(answer.explain("the worker")));
    return;
  }
  auto& [result, damaged, seconds, units, left_fresh] = std::get<Executed>(answer.reply);
  if (job.item.check->fresh_process && !left_fresh) {
    devices_.retire(job.worker);
  } else {
    devices_.give_back(job.worker, job.item.check->fresh_process);
  }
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
    builder_.queue_next_stage(job);
  }
  waiting_.push_front(std::move(job));
  return true;
}

void Dispatcher::deliver(const Job& job, CheckResult result) {
  if (job.unexplained && !has_faulty_unit(result)) result = *job.unexplained;
  label(result, job.item);
  for (const std::size_t number : job.programs) {
    const FileDigests& files = builder_.queue().outcome(number)->other_files;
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
