// Runs a value function in each context, and holds its results against those of the plain call.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <memory>
#include <utility>

#include "base/text.hpp"
#include "suites/contexts/contexts.hpp"
#include "suites/contexts/value_kernels.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/sweep/case_judge.hpp"
#include "suites/harness/sweep/kernel.hpp"
#include "suites/harness/sweep/single_cases.hpp"
#include "suites/harness/tally.hpp"

namespace hipconform::contexts {
namespace {

const Rule same_in_any_context{
    "where the plain call is right, so is the call with constant or uniform operands, under "
    "divergence, "
    "in blocks of any shape, and in a loop that the compiler may unroll and vectorise",
    "C++, HIP"};

constexpr std::array<Dim3, 5> block_shapes{{{192}, {1024}, {16, 8}, {5, 3, 7}, {4, 4, 64}}};
constexpr std::uint32_t uniform_cases = 256;
constexpr std::uint32_t loop_trips = 16;

std::uint32_t sample_size(Depth depth) { return depth == Depth::quick ? 2048 : 65536; }

// Unoptimised code is slow to build and to emulate.
bool runs_unoptimised(Depth depth) { return depth != Depth::quick; }

// Each shape of block, divergence and the loop, and perhaps -O0.
std::size_t sampled_contexts(Depth depth) {
  return block_shapes.size() + (runs_unoptimised(depth) ? 3 : 2);
}

std::size_t programs_per_sweep(Depth depth) { return runs_unoptimised(depth) ? 3 : 2; }

std::uint64_t planned_cases(const std::vector<Sweep>& sweeps, Depth depth) {
  std::uint64_t cases = 0;
  for (const Sweep& sweep : sweeps) {
    cases += sampled_contexts(depth) * sample_size(depth) + 2 * uniform_cases;
    for (const ConstantCall& call : constant_calls(sweep, depth)) cases += cases_of(call);
  }
  return cases;
}

// A grid of whole blocks has up to this many threads that get no case.
constexpr std::size_t idle_threads = 4 * 1024;

// `draw_trips` gives the trips of each thread in turn, until every case has a thread.
template <class DrawTrips>
std::vector<hc::ThreadCalls> thread_calls_for(std::uint32_t cases, DrawTrips draw_trips) {
  std::vector<hc::ThreadCalls> calls;
  for (std::uint32_t next = 0; next < cases;) {
    std::uint32_t trips = draw_trips();
    if (std::popcount(trips) - 1U > cases - next) trips = 0b11;
    calls.push_back({next, trips});
    next += std::popcount(trips) - 1;
  }
  calls.resize(calls.size() + idle_threads);
  return calls;
}

// The smallest that has room for the threads, and as many dimensions as its blocks.
Dim3 grid_for(std::size_t threads, const Dim3& block) {
  Dim3 grid{1, block.y > 1 ? 2U : 1U, block.z > 1 ? 2U : 1U};
  grid.x +=
      static_cast<std::uint32_t>((threads - 1) / (block.x * block.y * block.z * grid.y * grid.z));
  return grid;
}

using Bytes = std::vector<std::byte>;

// What one launch gave. Its case k is case `first` + k of the operands.
struct Results {
  Mismatch mismatch;
  std::string context;
  std::size_t first = 0;
  Bytes stored;
};

struct WrongCase {
  std::size_t context;
  std::size_t index;

  auto operator<=>(const WrongCase&) const = default;
};

struct Findings {
  std::vector<WrongCase> in_contexts;
  std::vector<std::size_t> in_plain_call;
};

// The plain call's results, and those of each context.
struct Outcome {
  Bytes plain;
  std::vector<Results> contexts;
  std::vector<std::uint64_t>
      mode_probes;  // Of the floating-point modes, before and after each uniform call.
};

class SweepInContexts {
 public:
  // From `program` on come the sweep's own program, that of its contexts, and its own at -O0.
  SweepInContexts(const Sweep& sweep, Session& session, std::size_t program)
      : sweep_(sweep),
        layout_(sweep),
        session_(session),
        device_(session.device()),
        settings_(session.platform().settings),
        program_(program),
        stem_(kernel_stem(sweep)),
        sampled_(sample_size(settings_.depth)),
        operands_(sample_cases(sweep, settings_.seed, sampled_)),
        calls_(constant_calls(sweep, settings_.depth)),
        judge_(sweep, standard_of(session.platform())) {
    add_constant_cases();
  }

  // Gives whether the emulator ran an approximate instruction.
  bool run(Tally& tally, PlainCall& plain_call) {
    const Outcome outcome = launch_all();
    const Findings found = findings_in(outcome);
    Emulation* emulation = device_.emulation();
    const bool approximate = emulation != nullptr && emulation->take_approximate();
    const Findings certain = approximate ? under_every_slack(found, *emulation) : found;
    const std::vector<WrongCase>& wrong = found.in_contexts;

    add_plain_call(certain.in_plain_call, outcome.plain, plain_call);
    for (std::size_t k = 0; k < uniform_cases; ++k) {
      const bool kept = outcome.mode_probes[2 * k] == outcome.mode_probes[2 * k + 1];
      tally.require(kept, Mismatch::changed_mode,
                    kept ? ""
                         : "after " + show_case(sweep_, operands_of(k)) +
                               ", ordinary sums round or flush in another way");
    }
    auto next = wrong.begin();
    for (std::size_t context = 0; context < outcome.contexts.size(); ++context) {
      const Results& results = outcome.contexts[context];
      std::size_t counted = 0;
      for (; next != wrong.end() && next->context == context; ++next) {
        tally.count_right(next->index - std::exchange(counted, next->index + 1));
        count_wrong(results, next->index, outcome.plain, tally);
        if (!std::ranges::binary_search(certain.in_contexts, *next)) tally.count_within_slack();
      }
      tally.count_right(results.stored.size() / layout_.result_bytes - counted);
    }
    return approximate;
  }

 private:
  std::size_t case_count() const { return operands_.size() / layout_.operand_words; }

  WordSpan operands_of(std::size_t index) const {
    return std::span(operands_).subspan(index * layout_.operand_words, layout_.operand_words);
  }

  PackedValues result_at(const Bytes& stored, std::size_t index) const {
    PackedValues words((layout_.result_bytes + 3) / 4);
    std::memcpy(words.data(), &stored[index * layout_.result_bytes], layout_.result_bytes);
    return words;
  }

  bool is_admitted(WordSpan operands) const {
    for (unsigned lane = 0; lane < sweep_.lanes && sweep_.inputs.admits; ++lane) {
      if (!sweep_.inputs.admits(layout_.unpack(lane, operands))) return false;
    }
    return true;
  }

  // They follow the sample. What is not constant comes by turns from the sample and from the
  // constants.
  void add_constant_cases() {
    const auto all_constant =
        static_cast<std::size_t>(std::ranges::count(calls_, true, &ConstantCall::is_all_constant));
    for (const ConstantCall& call : calls_) {
      for (std::size_t k = 0; k < cases_of(call); ++k) {
        PackedValues words = call.applied_to(k % 2 == 0 && all_constant > 0
                                                 ? WordSpan(calls_[k / 2 % all_constant].values)
                                                 : operands_of(call_of_case_.size() % sampled_));
        if (!is_admitted(words)) words = call.values;
        operands_.insert(operands_.end(), words.begin(), words.end());
        call_of_case_.push_back(&call);
      }
    }
  }

  // The device is waited for once, so every table is uploaded before the first kernel starts.
  Outcome launch_all() {
    const std::size_t sample_words = std::size_t{sampled_} * layout_.operand_words;
    const Buffer<std::uint32_t> buffer(device_, operands_);
    const DeviceAddress operands = buffer.address();
    const Buffer<std::uint32_t> arrays(
        device_,
        as_arrays(sweep_, {operands_.begin(),
                           operands_.begin() + static_cast<std::ptrdiff_t>(sample_words)}));
    const Buffer<hc::ModeTerms> terms(device_, std::vector<hc::ModeTerms>(1));
    Random random(settings_.seed);
    const Buffer<hc::ThreadCalls> divergent(device_, thread_calls_for(sampled_, [&] {
                                              return static_cast<std::uint32_t>(random() % 31 + 1);
                                            }));
    const Buffer<hc::ThreadCalls> one_each(device_,
                                           thread_calls_for(sampled_, [] { return 0b11U; }));

    const CasesLaunch plain(sweep_, session_, program_, operands,
                            static_cast<std::uint32_t>(case_count()));
    std::optional<CasesLaunch> unoptimised;
    Outcome outcome;
    std::map<std::size_t, Buffer<std::byte>> results;  // By context.
    const auto start = [&](Results context, const std::string& kernel, const LaunchShape& shape,
                           DeviceAddress from, std::size_t cases, const auto&... arguments) {
      const auto entry =
          results.try_emplace(outcome.contexts.size(), device_, cases * layout_.result_bytes).first;
      outcome.contexts.push_back(std::move(context));
      start_kernel(device_, session_.kernel(stem_ + kernel, program_ + 1), shape, from,
                   entry->second.address(), arguments...);
    };
    const auto start_in_blocks = [&](Results context, const Buffer<hc::ThreadCalls>& calls,
                                     Dim3 block) {
      const Dim3 grid = grid_for(calls.size() - idle_threads, block);
      start(std::move(context), "_blocks", {grid, block}, operands, sampled_, calls.address(),
            hc::Shape{{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}});
    };
    start({Mismatch::with_constants, "", sampled_}, "_constants", {.block = {hc::constant_threads}},
          operands + 4 * sample_words, call_of_case_.size());
    const Buffer<std::uint64_t> mode_probes(device_, 2 * uniform_cases);
    start({Mismatch::with_uniform_operands, "with the same operands in all lanes"}, "_uniform",
          {{uniform_cases}, {64}}, operands, uniform_cases, terms.address(), mode_probes.address());
    const std::size_t unoptimised_context = outcome.contexts.size();
    if (runs_unoptimised(settings_.depth)) {
      outcome.contexts.push_back({Mismatch::unoptimised, "at -O0"});
      unoptimised.emplace(sweep_, session_, program_ + 2, operands, sampled_);
    }
    start_in_blocks({Mismatch::wrong_in_divergence, "under divergence"}, divergent, {64});
    for (const Dim3& block : block_shapes) {
      start_in_blocks({Mismatch::in_block_shape,
                       fmt::format("in a block of {}x{}x{}", block.x, block.y, block.z)},
                      one_each, block);
    }
    start({Mismatch::in_loop, "in a loop"}, "_loop", {{sampled_ / loop_trips / 64}, {64}},
          arrays.address(), sampled_, sampled_, loop_trips);

    outcome.plain = plain.results();
    if (unoptimised) outcome.contexts[unoptimised_context].stored = unoptimised->results();
    for (const auto& [context, stored] : results) outcome.contexts[context].stored = stored.read();
    outcome.mode_probes = mode_probes.read();
    return outcome;
  }

  // A result that equals the plain call's needs no oracle: if it is wrong, that call's check says
  // so.
  Findings findings_in(const Outcome& outcome) {
    Findings wrong;
    const std::size_t bytes = layout_.result_bytes;
    for (std::size_t context = 0; context < outcome.contexts.size(); ++context) {
      const auto& [mismatch, name, first, stored] = outcome.contexts[context];
      if (std::memcmp(stored.data(), &outcome.plain[first * bytes], stored.size()) == 0) continue;
      for (std::size_t k = 0; k < stored.size() / bytes; ++k) {
        if (std::memcmp(&stored[k * bytes], &outcome.plain[(first + k) * bytes], bytes) != 0 &&
            !judge_.is_right(operands_of(first + k), result_at(stored, k)) &&
            judge_.is_right(operands_of(first + k), result_at(outcome.plain, first + k))) {
          wrong.in_contexts.push_back({context, k});
        }
      }
    }
    // The constants need not be among the inputs of the function's own check.
    for (std::size_t index = sampled_; index < case_count(); ++index) {
      if (!judge_.is_right(operands_of(index), result_at(outcome.plain, index)))
        wrong.in_plain_call.push_back(index);
    }
    return wrong;
  }

  Findings under_every_slack(Findings wrong, Emulation& emulation) {
    const auto keep_those_in = [](const auto& again, auto& cases) {
      std::erase_if(cases,
                    [&](const auto& one) { return !std::ranges::binary_search(again, one); });
    };
    for (const Slack slack : other_slacks) {
      if (wrong.in_contexts.empty() && wrong.in_plain_call.empty()) break;
      emulation.set_slack(slack);
      const Findings again = findings_in(launch_all());
      keep_those_in(again.in_contexts, wrong.in_contexts);
      keep_those_in(again.in_plain_call, wrong.in_plain_call);
    }
    emulation.set_slack({});
    return wrong;
  }

  void add_plain_call(const std::vector<std::size_t>& wrong, const Bytes& plain,
                      PlainCall& found) const {
    found.mismatches += wrong.size();
    if (wrong.empty() || !found.example.empty()) return;
    const WordSpan operands = operands_of(wrong.front());
    const auto shown = [&](WordSpan words) {
      return joined(show_values(sweep_.signature.results, words), " and ");
    };
    found.example = fmt::format("{} = {}, expected {}", show_case(sweep_, operands),
                                shown(result_at(plain, wrong.front())),
                                shown(golden_results(sweep_, operands)));
  }

  void count_wrong(const Results& results, std::size_t index, const Bytes& plain,
                   Tally& tally) const {
    const PackedValues actual = result_at(results.stored, index);
    const auto example = [&] {
      const auto& [result_types, operand_types] = sweep_.signature;
      const WordSpan operands = operands_of(results.first + index);
      const PackedValues right = result_at(plain, results.first + index);
      // A compiler drops the store of a value that it takes to be undefined.
      const bool is_poison = std::ranges::all_of(
          std::span(results.stored).subspan(index * layout_.result_bytes, layout_.result_bytes),
          [](std::byte byte) { return byte == std::byte{poison_byte}; });
      return Example{
          .inputs = hex_values(operand_types, operands),
          .expected = hex_values(result_types, right).front(),
          .actual = hex_values(result_types, actual).front(),
          .text = fmt::format(
              "{} {} {}, but the plain call gives {}", show_case(sweep_, operands),
              is_poison ? "leaves its result unwritten"
                        : "= " + joined(show_values(result_types, actual), " and "),
              results.context.empty() ? call_of_case_[index]->description : results.context,
              joined(show_values(result_types, right), " and "))};
    };
    tally.count_wrong(results.mismatch, bits_at(actual, 0, std::min(8 * layout_.result_bytes, 64U)),
                      example);
  }

  const Sweep& sweep_;
  const SweepLayout layout_;
  Session& session_;
  Device& device_;
  const RunSettings& settings_;
  const std::size_t program_;
  const std::string stem_;
  const std::uint32_t sampled_;
  PackedValues operands_;
  const std::vector<ConstantCall> calls_;
  std::vector<const ConstantCall*> call_of_case_;  // For each case after the sample.
  CaseJudge judge_;
};

CheckResult run_in_contexts(const std::string& plain_id, const std::vector<Sweep>& sweeps,
                            Session& session) {
  const Depth depth = session.platform().settings.depth;
  Tally tally(planned_cases(sweeps, depth));
  PlainCall plain_call{plain_id};
  bool approximate = false;
  for (std::size_t k = 0; k < sweeps.size(); ++k) {
    approximate |=
        SweepInContexts(sweeps[k], session, programs_per_sweep(depth) * k).run(tally, plain_call);
  }
  CheckResult result = tally.concluded();
  result.approximate = approximate;
  if (plain_call.mismatches > 0) result.plain_call = std::move(plain_call);
  return result;
}

}  // namespace

Check value_check(const Check& plain) {
  const auto sweeps = std::make_shared<const std::vector<Sweep>>(plain.sweeps);
  Check check{.rule = same_in_any_context, .cost = 0.02};
  check.needs.working_code = [sweeps](const Platform& platform) {
    std::vector<Program> programs;
    for (const Sweep& sweep : *sweeps) programs.push_back(program_of(sweep, platform.vendor));
    return programs;
  };
  check.programs = [sweeps](const Platform& platform) {
    std::vector<Program> programs;
    for (const Sweep& sweep : *sweeps) {
      programs.push_back(program_of(sweep, platform.vendor));
      programs.push_back(context_program(sweep, platform));
      if (!runs_unoptimised(platform.settings.depth)) continue;
      Sweep unoptimised = sweep;
      unoptimised.options = at_optimisation_level(0);
      programs.push_back(program_of(unoptimised, platform.vendor));
    }
    return programs;
  };
  check.procedure = [id = plain.id, sweeps](Session& session) {
    return run_in_contexts(id, *sweeps, session);
  };
  check.min_cases = [sweeps](const Platform& platform) {
    return planned_cases(*sweeps, platform.settings.depth);
  };
  check.reproduce = [sweeps](const Example* example, const Platform& platform) {
    return reproduce(*sweeps, example, platform);
  };
  // All these checks share their code, so between them they try each kernel many times.
  const std::vector<GenericMutant> mutants = context_mutants(sweeps->front(), 1);
  check.procedure_mutants = {mutants[plain.id.size() % mutants.size()]};
  return check;
}

}  // namespace hipconform::contexts
