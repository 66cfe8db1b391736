#include "suites/harness/litmus/runner.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <deque>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "base/text.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/device/shared_buffer.hpp"
#include "suites/harness/device/weak_memory.hpp"
#include "suites/harness/litmus/kernel.hpp"
#include "suites/harness/litmus/launch.hpp"
#include "suites/harness/litmus/model.hpp"
#include "suites/harness/tally.hpp"

namespace hipconform::litmus {
namespace {

constexpr unsigned layout_count = 4;
// A control that shows this many weak outcomes gives a confidence above 0.9999.
constexpr std::uint64_t enough_weak_outcomes = 10;

// The memory and the wave layouts of one test. Launch number k is set up alike for every form.
class LitmusRunner {
 public:
  LitmusRunner(Session& session, const LitmusTest& test, std::size_t program)
      : device_(session.device()),
        test_(test),
        seed_(session.platform().settings.seed),
        budget_(budget_for(session.platform(), test.placement)),
        launch_(launch_of(test, budget_, session.platform())),
        kernel_(session.kernel(kernel_name(test), program)),
        counting_kernel_(session.kernel("hc_count_outcomes", program)),
        cells_(device_, max_locations * launch_.instances() * widest_stride, 0, on_host()),
        registers_(device_, max_observations * launch_.instances(), poison_byte, on_host()),
        arrivals_(device_, max_threads * launch_.teams, 0, on_host()),
        scratch_(device_, hc::scratch_words),
        histograms_(device_, launch_.histogram_count * hc::outcome_count) {
    launch_.cells = cells_.address();
    launch_.registers = registers_.address();
    launch_.arrivals = arrivals_.address();
    launch_.scratch = scratch_.address();
    launch_.histograms = histograms_.address();
    Random random(seed_);
    for (unsigned k = 0; k < layout_count; ++k) {
      const unsigned stress_blocks = k % 2 * (launch_.teams / 8 + 1);
      const WaveLayout layout = lay_out_waves(test.placement, launch_.threads, launch_.teams,
                                              lanes(), stress_blocks, random);
      launch_.waves_per_block = layout.waves_per_block;
      layouts_.emplace_back(device_, layout.wave_roles);
    }
  }

  unsigned max_batches() const { return budget_.max_batches; }
  std::uint64_t batch_size() const { return std::uint64_t{budget_.launches} * launch_.instances(); }

  void run_batch(std::uint32_t form, unsigned batch, Histogram& histogram) {
    histograms_.fill(0);
    launch_.form = form;
    for (unsigned k = 0; k < budget_.launches; ++k) run_launch(batch * budget_.launches + k);
    const std::vector<std::uint32_t> counts = histograms_.read();
    for (std::size_t k = 0; k < counts.size(); ++k) histogram[k % histogram.size()] += counts[k];
  }

 private:
  bool on_host() const { return test_.placement.cpu.has_value(); }
  std::uint32_t lanes() const { return 1U << launch_.lane_bits; }

  void run_launch(unsigned number) {
    Random random(seed_ * 0x9e3779b97f4a7c15 + number);
    vary(launch_, budget_, test_.placement, random);
    const Buffer<WaveRole>& wave_roles = layouts_[number % layout_count];
    launch_.wave_roles = wave_roles.address();
    const auto blocks = static_cast<std::uint32_t>(wave_roles.size()) / launch_.waves_per_block;
    {
      const WeakMemory weak(device_, random());
      const std::jthread cpu = on_host() ? start_cpu(random) : std::jthread();
      run_kernel(device_, kernel_, {{blocks}, {launch_.waves_per_block * lanes()}}, launch_);
    }
    run_kernel(device_, counting_kernel_, {{launch_.instances() / lanes()}, {lanes()}}, launch_);
    launch_.first_ticket += launch_.rounds;
  }

  std::jthread start_cpu(Random& random) const {
    const unsigned role = *test_.placement.cpu;
    const Threads& form = launch_.form == 0 ? test_.control : test_.forms[launch_.form - 1];
    return std::jthread(run_on_cpu, form[role], role, launch_,
                        SharedWords{cells_.host(), registers_.host(), arrivals_.host()},
                        CpuTiming{budget_.cpu.max_wait, budget_.cpu.pause / (1 << random() % 4)});
  }

  Device& device_;
  const LitmusTest& test_;
  std::uint64_t seed_;
  Budget budget_;
  Launch launch_;
  KernelHandle kernel_;
  KernelHandle counting_kernel_;
  SharedBuffer<std::uint32_t> cells_;
  SharedBuffer<std::uint32_t> registers_;
  SharedBuffer<std::uint32_t> arrivals_;
  Buffer<std::uint32_t> scratch_;
  Buffer<std::uint32_t> histograms_;
  std::deque<Buffer<WaveRole>> layouts_;
};

std::uint64_t count_in(const Histogram& histogram, const OutcomeSet& outcomes) {
  std::uint64_t count = 0;
  for (unsigned k = 0; k < histogram.size(); ++k) count += outcomes[k] ? histogram[k] : 0;
  return count;
}

std::uint64_t total(const Histogram& histogram) {
  return std::accumulate(histogram.begin(), histogram.end(), std::uint64_t{0});
}

// What the control may show and the form must not.
OutcomeSet weak_outcomes(const LitmusTest& test, const Threads& form) {
  return behaviour_of(test.control, test.placement).allowed &
         ~behaviour_of(form, test.placement).allowed;
}

void count_forbidden(Tally& tally, const std::string& test, const std::string& outcome,
                     std::uint64_t count, Mismatch mismatch) {
  // An example's values count the instances that showed the outcome.
  const auto example = [&] {
    return Example{.expected = hex_bits(0, 64),
                   .actual = hex_bits(count, 64),
                   .text = fmt::format("{}: {} was seen {} times, expected never", test, outcome,
                                       with_separators(count))};
  };
  tally.count_wrong(mismatch, 0, example, count);
}

struct InconclusiveReasons {
  std::vector<std::string> silent_controls;
  std::vector<std::string> unfinished_forms;
};

void judge_form(const LitmusTest& test, const Threads& form, const Histogram& seen,
                const Histogram& control, Tally& tally, InconclusiveReasons& reasons) {
  const Observations observations(form);
  const Behaviour behaviour = behaviour_of(form, test.placement);
  const OutcomeSet weak = weak_outcomes(test, form);
  LitmusRun run{.name = form_name(test, form)};
  if (behaviour.racy) throw std::logic_error(run.name + " has a data race");

  bool finished = false;
  for (unsigned outcome = 0; outcome < seen.size(); ++outcome) {
    if (seen[outcome] == 0 && control[outcome] == 0 && !weak[outcome]) continue;
    const std::string text = observations.text(outcome);
    const bool wrong = seen[outcome] != 0 && !behaviour.allowed[outcome];
    if (weak[outcome] || wrong) run.forbidden.push_back(text);
    if (control[outcome] != 0) run.control_outcomes[text] = control[outcome];
    if (seen[outcome] == 0) continue;
    run.outcomes[text] = seen[outcome];
    finished = finished || observations.complete(outcome);
    if (wrong) {
      count_forbidden(tally, run.name, text, seen[outcome],
                      weak[outcome] ? Mismatch::weak_outcome : Mismatch::impossible_outcome);
    } else {
      tally.count_right(seen[outcome]);
    }
  }

  if (const std::uint64_t fired = count_in(control, weak); fired != 0) {
    const double rate = static_cast<double>(fired) / static_cast<double>(total(control));
    run.confidence = 1 - std::pow(1 - rate, static_cast<double>(total(seen)));
  } else if (reasons.silent_controls.empty() || reasons.silent_controls.back() != test.name) {
    reasons.silent_controls.push_back(test.name);
  }
  if (!finished) reasons.unfinished_forms.push_back(run.name);
  tally.add_litmus_run(std::move(run));
}

}  // namespace

Launch launch_of(const LitmusTest& test, const Budget& budget, const Platform& platform) {
  const Observations observations(test.control);
  Launch launch{.threads = static_cast<std::uint32_t>(test.control.size()),
                .register_count = static_cast<std::uint32_t>(observations.register_owners.size()),
                .final_count = static_cast<std::uint32_t>(observations.final_locations.size()),
                .lane_bits = static_cast<std::uint32_t>(std::countr_zero(platform.wave_size)),
                .teams = budget.teams,
                .rounds = budget.rounds,
                .histogram_count = std::min(budget.teams, 32U),
                .first_ticket = 1};
  std::ranges::copy(observations.register_owners, std::begin(launch.register_owners));
  std::ranges::copy(observations.final_locations, std::begin(launch.final_locations));
  return launch;
}

std::string form_name(const LitmusTest& test, const Threads& form) {
  const std::vector<std::string> fences = fence_names(form);
  return fences.empty() ? test.name : fmt::format("{} with {}", test.name, fmt::join(fences, ", "));
}

LitmusCounts run_litmus_test(Session& session, const LitmusTest& test, std::size_t program) {
  LitmusRunner runner(session, test, program);
  const OutcomeSet weak = weak_outcomes(test, test.forms.front());
  LitmusCounts counts{.forms = std::vector<Histogram>(test.forms.size())};
  unsigned batches = 0;
  while (batches < runner.max_batches() && count_in(counts.control, weak) < enough_weak_outcomes) {
    runner.run_batch(0, batches++, counts.control);
  }
  if (count_in(counts.control, weak) == 0) batches = 1;
  // The control has decided how many instances the forms get, before any of them runs.
  counts.planned = batches * runner.batch_size();
  for (std::uint32_t form = 0; form < test.forms.size(); ++form) {
    for (unsigned batch = 0; batch < batches; ++batch) {
      runner.run_batch(form + 1, batch, counts.forms[form]);
    }
  }
  return counts;
}

std::uint64_t min_instances(const std::vector<LitmusTest>& tests, const Platform& platform) {
  std::uint64_t instances = 0;
  for (const LitmusTest& test : tests) {
    const Budget budget = budget_for(platform, test.placement);
    instances +=
        test.forms.size() * budget.launches * launch_of(test, budget, platform).instances();
  }
  return instances;
}

CheckResult judge_litmus_tests(const std::vector<LitmusTest>& tests,
                               const std::vector<LitmusCounts>& counts) {
  std::uint64_t planned = 0;
  for (std::size_t k = 0; k < tests.size(); ++k)
    planned += tests[k].forms.size() * counts[k].planned;
  Tally tally(planned);
  InconclusiveReasons reasons;
  for (std::size_t k = 0; k < tests.size(); ++k) {
    for (std::size_t form = 0; form < tests[k].forms.size(); ++form) {
      judge_form(tests[k], tests[k].forms[form], counts[k].forms[form], counts[k].control, tally,
                 reasons);
    }
  }

  if (!reasons.silent_controls.empty()) {
    tally.make_inconclusive(
        fmt::format("no forbidden outcome, but the control showed none either: {}",
                    fmt::join(reasons.silent_controls, "; ")));
  } else if (!reasons.unfinished_forms.empty()) {
    tally.make_inconclusive(fmt::format("no forbidden outcome, but no reader ever saw its flag: {}",
                                        fmt::join(reasons.unfinished_forms, "; ")));
  }
  return tally.concluded();
}

}  // namespace hipconform::litmus
