#include <fmt/core.h>

#include <bit>
#include <memory>

#include "base/text.hpp"
#include "embedded/devlib_files.hpp"
#include "suites/devlib/devlib.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/device/shared_types.hpp"
#include "suites/harness/tally.hpp"
#include "suites/harness/wave/subject.hpp"

// After the types that it uses.
#include "suites/devlib/local_memory_layout.h"

namespace hipconform::devlib {
namespace {

using Word = std::uint32_t;

// Compares each thread's record. A wrong word is a mismatch of its own class among `fields`.
void compare_records(const std::vector<Word>& expected, const std::vector<Word>& actual,
                     std::span<const Mismatch> fields, const std::string& setting, Tally& tally) {
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (actual.at(i) == expected[i]) {
      tally.count_right();
      continue;
    }
    const Mismatch field = fields[i % fields.size()];
    const std::size_t thread = i / fields.size();
    tally.count_wrong(field, actual[i], [&] {
      return Example{.inputs = {hex_bits(thread, 32)},
                     .expected = hex_bits(expected[i], 32),
                     .actual = hex_bits(actual[i], 32),
                     .text = fmt::format("thread {} of {}: {} is {}, expected {}", thread, setting,
                                         name_of(field), actual[i], expected[i])};
    });
  }
}

constexpr std::array lane_fields{Mismatch::at_entry,       Mismatch::in_branch,
                                 Mismatch::in_first_round, Mismatch::in_second_round,
                                 Mismatch::in_third_round, Mismatch::after_loop};

bool reaches(std::size_t field, Word steps) {
  if (field == 1) return steps % 2 == 1;
  return field == 0 || field == 5 || field - 2 < steps;
}

// As the contexts suite takes it.
wave::Subject active_lane_call() {
  const auto jobs = [](const ValueType&, const Platform& platform, Random& random) {
    return wave::shaped_blocks(wave::Participation::divergence, platform, random,
                               [](std::span<wave::Lane>) {});
  };
  const auto expect = [](const wave::Call& call) {
    return wave::Expected{
        {static_cast<std::uint64_t>(std::popcount(call.members & numeric::low_bits(call.lane))),
         1}};
  };
  return {.function = "__ockl_activelane_u32",
          .call = "__ockl_activelane_u32()",
          .types = {type::i32},
          .jobs = jobs,
          .expect = expect};
}

std::vector<Word> active_lanes_below(const std::vector<Word>& steps, Word block_size,
                                     unsigned wave_size) {
  std::vector<Word> records;
  std::array<Word, lane_fields.size()> counts{};
  for (std::size_t thread = 0; thread < steps.size(); ++thread) {
    if (thread % block_size % wave_size == 0) counts = {};
    for (std::size_t field = 0; field < counts.size(); ++field) {
      records.push_back(reaches(field, steps[thread]) ? counts.at(field)++ : poison_word);
    }
  }
  return records;
}

// In the first blocks one thread goes on, then all but one; in the others each does as it likes.
std::vector<Word> steps_for(Word blocks, Word block_size, Random& random) {
  std::vector<Word> steps;
  for (Word block = 0; block < blocks; ++block) {
    for (Word thread = 0; thread < block_size; ++thread) {
      const bool chosen = (thread % 64 == block % 64) != (block >= 64);
      steps.push_back(block < 128 ? 3 * static_cast<Word>(chosen)
                                  : static_cast<Word>(random() % 4));
    }
  }
  return steps;
}

CheckResult run_active_lane(Session& session) {
  constexpr Word blocks = 256;
  Device& device = session.device();
  Random random(session.platform().settings.seed);
  constexpr std::array<Word, 2> block_sizes{128,
                                            83};  // The second ends in a wave that is not full.
  Tally tally(lane_fields.size() * blocks * (block_sizes[0] + block_sizes[1]));
  for (const Word block_size : block_sizes) {
    const std::vector<Word> steps = steps_for(blocks, block_size, random);
    const Buffer<Word> given(device, steps);
    const Buffer<Word> records(device, steps.size() * lane_fields.size());
    run_kernel(device, session.kernel("hc_active_lane"), {.grid = {blocks}, .block = {block_size}},
               given.address(), records.address(), block_size);
    compare_records(active_lanes_below(steps, block_size, session.platform().wave_size),
                    records.read(), lane_fields,
                    fmt::format("a grid with {} in a block", block_size), tally);
  }
  return tally.concluded();
}

std::string what_was_tested(hc::LegacyForm form, const std::string& name) {
  if (form == hc::LegacyForm::as_listed) return fmt::format("tested {} itself", name);
  if (form == hc::LegacyForm::with_generic_operand)
    return fmt::format("tested {}, which in these headers takes a generic pointer", name);
  return fmt::format("these headers have no {}; tested its successor, the address-space cast",
                     name);
}

CheckResult run_local_pointer(const std::string& name, Session& session) {
  constexpr Word threads = 256;
  constexpr std::array fields{Mismatch::value_read, Mismatch::value_written};
  Tally tally(threads * fields.size());
  std::vector<Word> targets(threads);
  std::vector<Word> expected(2 * threads);
  for (Word thread = 0; thread < threads; ++thread) {
    targets[thread] = (thread * 77 + 13) % threads;
    expected[2 * thread] = 0x10000 + targets[thread];
    expected[2 * targets[thread] + 1] = 0x20000 + thread;
  }
  Device& device = session.device();
  const Buffer<Word> given(device, targets);
  const Buffer<Word> records(device, expected.size());
  const Buffer<hc::LegacyForm> form(device, 1);
  run_kernel(device, session.kernel("hc" + name), {.block = {threads}}, given.address(),
             records.address(), form.address());

  compare_records(expected, records.read(), fields, "one block", tally);
  tally.note(what_was_tested(form.read().front(), name));
  return tally.concluded();
}

auto program_in(const std::vector<const char*>& files) {
  return [files](const Platform&) {
    Program program;
    for (const char* file : files) program.own += embedded_text(devlib_files(), file);
    return std::vector{program};
  };
}

}  // namespace

void add_procedures(Suite& suite) {
  const auto add = [&suite](const char* name, Check check) {
    check.covers = {suite.covered(name)};
    suite.add(name, std::move(check)).declared_in(header::device_library_decls);
  };
  add("__ockl_activelane_u32",
      {.rule = {"the number of active lanes below the caller's, in its wave", "OCKL"},
       .programs = program_in({"active_lane.hip"}),
       .procedure = run_active_lane,
       .cross_lane_calls =
           std::make_shared<const std::vector<wave::Subject>>(1, active_lane_call())});
  for (const auto& [name, rule] :
       {std::pair{"__to_local", "the pointer to this offset in shared memory"},
        {"__local_to_generic", "a generic pointer to the same place in shared memory"}}) {
    add(name, {.rule = {rule, "HIP, LLVM"},
               .programs = program_in({"local_memory_layout.h", "local_memory.hip"}),
               .procedure = std::bind_front(run_local_pointer, name)});
  }
}

}  // namespace hipconform::devlib
