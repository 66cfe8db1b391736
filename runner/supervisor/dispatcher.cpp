#include "runner/supervisor/dispatcher.hpp"

#include <algorithm>

#include "reports/json/report_json.hpp"
#include "runner/supervisor/interrupt.hpp"

namespace hipconform {
namespace {

void label(CheckResult& result, const WorkItem& item) {
  result.id = item.check->id;
  result.covers = item.check->covers;
  result.rule = item.check->rule;
  result.slice = item.slice;
}

// A procedure may set its own status, so what a pass means is enforced here, once for all.
void distrust_unfounded_pass(CheckResult& result) {
  if (result.status != Status::pass) {
    if (result.reason.empty()) result.reason = "the check gave no reason";
    return;
  }
  if (result.planned == 0 || result.compared != result.planned || result.mismatches != 0 ||
      result.intermittent) {
    result.status = Status::error;
    result.reason = "the check claimed a pass that its counts do not support";
  }
}

}  // namespace

CheckResult bare_result(const WorkItem& item, Status status, std::string reason) {
  CheckResult result{.status = status, .reason = std::move(reason)};
  label(result, item);
  return result;
}

Dispatcher::Dispatcher(Setup& setup, Workshop& workshop, Cache& cache, RunObserver& observer)
    : setup_(setup),
      workshop_(workshop),
      cache_(cache),
      observer_(observer),
      compile_only_(!setup.executor) {}

void Dispatcher::run(const std::vector<WorkItem>& items, const Sink& sink) {
  sink_ = &sink;
  for (const WorkItem& item : items) enqueue(item);
  const Stopwatch clock;
  CompileFarm farm(queue_, setup_.recipe, setup_.assignment.toolchain, workshop_, cache_,
                   setup_.assignment.threads);
  while (!is_interrupted()) {
    farm.advance();
    if (farm.is_done()) seconds_.try_emplace("compile", clock.seconds());
    if (std::optional<Answer> answer = running_ ? setup_.executor->poll() : std::nullopt) {
      take_in(std::move(*answer));
    }
    start_next();
    if (!running_ && waiting_.empty()) break;
    report_progress();
    std::vector<const WorkerProcess*> workers = farm.workers();
    if (running_) workers.push_back(setup_.executor.get());
    WorkerProcess::wait_for_any(workers);
  }
}

void Dispatcher::enqueue(const WorkItem& item) {
  const Platform& platform = setup_.assignment.platform;
  const Check& check = *item.check;
  total_cost_ += item.cost;
  if (std::optional<std::string> reason = check.skip ? check.skip(platform) : std::nullopt) {
    deliver(item, bare_result(item, Status::skip, std::move(*reason)));
    return;
  }
  Job& job = waiting_.emplace_back(Job{item});
  if (!check.programs) return;
  for (const Program& program : check.programs(platform)) {
    job.programs.push_back(queue_.add(program));
    job.probes.push_back(program.probe);
  }
}

bool Dispatcher::is_compiled(const Job& job) const {
  return std::ranges::all_of(job.programs,
                             [&](auto number) { return queue_.outcome(number).has_value(); });
}

std::optional<CheckResult> Dispatcher::result_without_running(const Job& job) const {
  for (std::size_t k = 0; k < job.programs.size(); ++k) {
    const BuildOutcome& outcome = *queue_.outcome(job.programs[k]);
    if (outcome.kind == BuildOutcome::Kind::built) continue;
    if (outcome.kind != BuildOutcome::Kind::rejected) {
      return bare_result(job.item, Status::error, outcome.log);
    }
    if (std::optional<std::string> reason = skip_reason_in(outcome.log)) {
      return bare_result(job.item, Status::skip, std::move(*reason));
    }
    if (job.probes[k]) continue;
    CheckResult result =
        bare_result(job.item, Status::fail, "does not build: " + abridged(outcome.log));
    result.planned = result.compared = result.mismatches = result.classes["does_not_build"] = 1;
    return result;
  }
  if (compile_only_) return bare_result(job.item, Status::skip, "compiled, but not run");
  if (!device_lost_.empty()) return bare_result(job.item, Status::error, device_lost_);
  return std::nullopt;
}

void Dispatcher::start_next() {
  for (auto job = waiting_.begin(); job != waiting_.end() && !running_ && !is_interrupted();) {
    if (!is_compiled(*job)) {
      ++job;
    } else if (std::optional<CheckResult> result = result_without_running(*job)) {
      deliver(job->item, std::move(*result));
      job = waiting_.erase(job);
    } else if (make_executor_ready(job->item.check->fresh_process)) {
      const WorkItem& item = running_.emplace(job->item);
      Message message =
          Message::of(Request::execute, item.check->id, item.slice.index, item.slice.count);
      for (const std::size_t number : job->programs) put(message, *queue_.outcome(number));
      setup_.executor->send(message);
      job = waiting_.erase(job);
    }
  }
}

bool Dispatcher::make_executor_ready(bool fresh) {
  if (setup_.executor && !fresh) return true;
  setup_.executor.reset();
  setup_.executor = workshop_.start_worker(setup_.assignment.toolchain);
  setup_.executor->send(request(Request::open, setup_.assignment));
  std::optional<Answer> answer;
  while (!is_interrupted() && !(answer = setup_.executor->poll())) {
    WorkerProcess::wait_for_any({setup_.executor.get()});
  }
  if (answer && answer->kind != Answer::Kind::done) {
    device_lost_ =
        "not run, since the device could not be opened again: " + answer->explain("the worker");
  }
  return answer && device_lost_.empty();
}

void Dispatcher::take_in(Answer answer) {
  const WorkItem item = *std::exchange(running_, std::nullopt);
  if (answer.kind != Answer::Kind::done || item.check->fresh_process) setup_.executor.reset();
  if (answer.kind != Answer::Kind::done) {
    deliver(item, bare_result(item, Status::error, answer.explain("the worker")));
    return;
  }
  CheckResult result = parse_check_result(answer.reply.text());
  damaged_ += answer.reply.number<unsigned>();
  while (!answer.reply.at_end()) {
    double& phase = seconds_[answer.reply.text()];
    phase += answer.reply.number<double>();
  }
  label(result, item);
  distrust_unfounded_pass(result);
  deliver(item, std::move(result));
}

void Dispatcher::deliver(const WorkItem& item, CheckResult result) {
  done_cost_ += item.cost;
  (*sink_)(std::move(result));
}

void Dispatcher::report_progress() {
  const double under_way = running_ ? running_->cost * setup_.executor->share_done() : 0;
  observer_.progressed((done_cost_ + under_way) / std::max(total_cost_, 1e-9),
                       running_ ? std::string_view(running_->check->id) : "compiling");
}

}  // namespace hipconform
