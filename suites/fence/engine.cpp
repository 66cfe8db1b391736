#include "suites/fence/engine.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <deque>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "reports/model/conclude.hpp"
#include "reports/model/text.hpp"
#include "suites/check/buffer.hpp"
#include "suites/check/weak_memory.hpp"
#include "suites/fence/kernel.hpp"
#include "suites/fence/launch.hpp"
#include "suites/fence/model.hpp"

namespace hipconform::fence {
namespace {

constexpr unsigned seating_count = 4;
// A twin that shows this many weak outcomes gives a confidence above 0.9999.
constexpr std::uint64_t enough_weak_outcomes = 10;

// Words that the device can use, and that the CPU can use at the same time if `on_host`.
class Words {
 public:
  Words(Device& device, std::size_t count, std::uint8_t byte, bool on_host) : device_(device) {
    const std::size_t bytes = count * sizeof(std::uint32_t);
    if (on_host) {
      memory_ = device.allocate_host(bytes);
      std::fill_n(static_cast<std::uint8_t*>(memory_.host), bytes, byte);
    } else {
      memory_.device = device.allocate(bytes);
      device.fill(memory_.device, byte, bytes);
    }
  }
  ~Words() {
    if (memory_.host != nullptr) {
      device_.release_host(memory_);
    } else {
      device_.release(memory_.device);
    }
  }
  Words(const Words&) = delete;
  Words& operator=(const Words&) = delete;

  DeviceAddress address() const { return memory_.device; }
  std::uint32_t* host() const { return static_cast<std::uint32_t*>(memory_.host); }

 private:
  Device& device_;
  HostMemory memory_;
};

Launch describe(const Trial& trial, const Effort& effort, const Platform& platform) {
  const Observations observations(trial.twin);
  Launch launch{.threads = static_cast<std::uint32_t>(trial.twin.size()),
                .register_count = static_cast<std::uint32_t>(observations.register_owners.size()),
                .final_count = static_cast<std::uint32_t>(observations.final_locations.size()),
                .lane_bits = static_cast<std::uint32_t>(std::countr_zero(platform.wave_size)),
                .teams = effort.teams,
                .rounds = effort.rounds,
                .histogram_count = std::min(effort.teams, 32U),
                .first_ticket = 1};
  std::ranges::copy(observations.register_owners, launch.register_owners.begin());
  std::ranges::copy(observations.final_locations, launch.final_locations.begin());
  return launch;
}

// The memory and the seatings of one trial. Launch number k is set up alike for every form.
class Stage {
 public:
  Stage(Session& session, const Trial& trial, std::size_t program)
      : device_(session.device()),
        trial_(trial),
        seed_(session.platform().settings.seed),
        effort_(effort_for(session.platform(), trial.placement)),
        launch_(describe(trial, effort_, session.platform())),
        kernel_(session.kernel(kernel_name(trial), program)),
        tally_(session.kernel("hc_tally", program)),
        cells_(device_, most_locations * launch_.instances() * widest_stride, 0, on_host()),
        registers_(device_, most_observations * launch_.instances(), poison_byte, on_host()),
        arrivals_(device_, most_threads * launch_.teams, 0, on_host()),
        scratch_(device_, scratch_words),
        histograms_(device_, launch_.histogram_count * Observations::outcome_count) {
    launch_.cells = cells_.address();
    launch_.registers = registers_.address();
    launch_.arrivals = arrivals_.address();
    launch_.scratch = scratch_.address();
    launch_.histograms = histograms_.address();
    Random random(seed_);
    for (unsigned k = 0; k < seating_count; ++k) {
      const unsigned stress_blocks = k % 2 * (launch_.teams / 8 + 1);
      const Seating seating = seat_teams(trial.placement, launch_.threads, launch_.teams, lanes(),
                                         stress_blocks, random);
      launch_.waves_per_block = seating.waves_per_block;
      seatings_.emplace_back(device_, seating.seats);
    }
  }

  unsigned most_batches() const { return effort_.most_batches; }
  std::uint64_t batch_size() const { return std::uint64_t{effort_.launches} * launch_.instances(); }

  void run_batch(std::uint32_t form, unsigned batch, Histogram& histogram) {
    histograms_.fill(0);
    launch_.form = form;
    for (unsigned k = 0; k < effort_.launches; ++k) run_launch(batch * effort_.launches + k);
    const std::vector<std::uint32_t> counts = histograms_.read();
    for (std::size_t k = 0; k < counts.size(); ++k) histogram[k % histogram.size()] += counts[k];
  }

 private:
  bool on_host() const { return trial_.placement.cpu.has_value(); }
  std::uint32_t lanes() const { return 1U << launch_.lane_bits; }

  void run_launch(unsigned number) {
    Random random(seed_ * 0x9e3779b97f4a7c15 + number);
    vary(launch_, effort_, trial_.placement, random);
    const Buffer<Seat>& seats = seatings_[number % seating_count];
    launch_.seats = seats.address();
    const auto blocks = static_cast<std::uint32_t>(seats.size()) / launch_.waves_per_block;
    {
      const WeakMemory weak(device_, random());
      const std::jthread cpu = on_host() ? start_cpu(random) : std::jthread();
      run_kernel(device_, kernel_, {{blocks}, {launch_.waves_per_block * lanes()}}, launch_);
    }
    run_kernel(device_, tally_, {{launch_.instances() / lanes()}, {lanes()}}, launch_);
    launch_.first_ticket += launch_.rounds;
  }

  std::jthread start_cpu(Random& random) const {
    const unsigned role = *trial_.placement.cpu;
    const Threads& form = launch_.form == 0 ? trial_.twin : trial_.forms[launch_.form - 1];
    return std::jthread(play_on_cpu, form[role], role, launch_,
                        SharedWords{cells_.host(), registers_.host(), arrivals_.host()},
                        CpuTiming{effort_.cpu.patience, effort_.cpu.pause / (1 << random() % 4)});
  }

  Device& device_;
  const Trial& trial_;
  std::uint64_t seed_;
  Effort effort_;
  Launch launch_;
  KernelHandle kernel_;
  KernelHandle tally_;
  Words cells_;
  Words registers_;
  Words arrivals_;
  Buffer<std::uint32_t> scratch_;
  Buffer<std::uint32_t> histograms_;
  std::deque<Buffer<Seat>> seatings_;
};

std::uint64_t count_in(const Histogram& histogram, const OutcomeSet& outcomes) {
  std::uint64_t count = 0;
  for (unsigned k = 0; k < histogram.size(); ++k) count += outcomes[k] ? histogram[k] : 0;
  return count;
}

std::uint64_t total(const Histogram& histogram) {
  return std::accumulate(histogram.begin(), histogram.end(), std::uint64_t{0});
}

// What the twin may show and the form must not.
OutcomeSet weak_outcomes(const Trial& trial, const Threads& form) {
  return behaviour_of(trial.twin, trial.placement).allowed &
         ~behaviour_of(form, trial.placement).allowed;
}

void add_mismatch(CheckResult& result, const std::string& test, const std::string& outcome,
                  std::uint64_t count, const std::string& kind) {
  result.mismatches += count;
  result.classes[kind] += count;
  // An example's values count the instances that showed the outcome.
  offer_example(result, {.expected = hex_bits(0, 64),
                         .actual = hex_bits(count, 64),
                         .mismatch_class = kind,
                         .text = fmt::format("{}: {} was seen {} times, expected never", test,
                                             outcome, with_separators(count)),
                         .rank = result.litmus.size()});
}

struct Doubts {
  std::vector<std::string> silent_twins;
  std::vector<std::string> unfinished_forms;
};

void judge_form(const Trial& trial, const Threads& form, const Histogram& seen,
                const Histogram& twin, CheckResult& result, Doubts& doubts) {
  const Observations observations(form);
  const Behaviour behaviour = behaviour_of(form, trial.placement);
  const OutcomeSet weak = weak_outcomes(trial, form);
  const std::vector<std::string> fences = fence_names(form);
  LitmusRun run{.name = fences.empty()
                            ? trial.name
                            : fmt::format("{} with {}", trial.name, fmt::join(fences, ", "))};
  if (behaviour.racy) throw std::logic_error(run.name + " has a data race");

  bool finished = false;
  for (unsigned outcome = 0; outcome < seen.size(); ++outcome) {
    if (seen[outcome] == 0 && twin[outcome] == 0 && !weak[outcome]) continue;
    const std::string text = observations.text(outcome);
    const bool wrong = seen[outcome] != 0 && !behaviour.allowed[outcome];
    if (weak[outcome] || wrong) run.forbidden.push_back(text);
    if (twin[outcome] != 0) run.twin_outcomes[text] = twin[outcome];
    if (seen[outcome] == 0) continue;
    run.outcomes[text] = seen[outcome];
    finished = finished || observations.complete(outcome);
    if (wrong) {
      add_mismatch(result, run.name, text, seen[outcome],
                   weak[outcome] ? "weak_outcome" : "impossible_outcome");
    }
  }

  if (const std::uint64_t fired = count_in(twin, weak); fired != 0) {
    const double rate = static_cast<double>(fired) / static_cast<double>(total(twin));
    run.confidence = 1 - std::pow(1 - rate, static_cast<double>(total(seen)));
  } else if (doubts.silent_twins.empty() || doubts.silent_twins.back() != trial.name) {
    doubts.silent_twins.push_back(trial.name);
  }
  if (!finished) doubts.unfinished_forms.push_back(run.name);
  result.compared += total(seen);
  result.litmus.push_back(std::move(run));
}

}  // namespace

TrialCounts run_trial(Session& session, const Trial& trial, std::size_t program) {
  Stage stage(session, trial, program);
  const OutcomeSet weak = weak_outcomes(trial, trial.forms.front());
  TrialCounts counts{.forms = std::vector<Histogram>(trial.forms.size())};
  unsigned batches = 0;
  while (batches < stage.most_batches() && count_in(counts.twin, weak) < enough_weak_outcomes) {
    stage.run_batch(0, batches++, counts.twin);
  }
  if (count_in(counts.twin, weak) == 0) batches = 1;
  counts.planned = batches * stage.batch_size();
  for (std::uint32_t form = 0; form < trial.forms.size(); ++form) {
    for (unsigned batch = 0; batch < batches; ++batch) {
      stage.run_batch(form + 1, batch, counts.forms[form]);
    }
  }
  return counts;
}

CheckResult judge_trials(const std::vector<Trial>& trials, const std::vector<TrialCounts>& counts) {
  CheckResult result;
  Doubts doubts;
  for (std::size_t k = 0; k < trials.size(); ++k) {
    for (std::size_t form = 0; form < trials[k].forms.size(); ++form) {
      result.planned += counts[k].planned;
      judge_form(trials[k], trials[k].forms[form], counts[k].forms[form], counts[k].twin, result,
                 doubts);
    }
  }
  conclude(result);
  if (result.status != Status::pass) return result;
  if (!doubts.silent_twins.empty()) {
    result.reason = fmt::format("no forbidden outcome, but the twin showed none either: {}",
                                fmt::join(doubts.silent_twins, "; "));
  } else if (!doubts.unfinished_forms.empty()) {
    result.reason = fmt::format("no forbidden outcome, but no reader ever saw its flag: {}",
                                fmt::join(doubts.unfinished_forms, "; "));
  }
  if (!result.reason.empty()) result.status = Status::inconclusive;
  return result;
}

}  // namespace hipconform::fence
