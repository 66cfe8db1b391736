#include <fmt/core.h>

#include "reports/model/conclude.hpp"
#include "reports/model/text.hpp"
#include "suites/check/buffer.hpp"
#include "suites/devlib/table.hpp"

namespace hipconform::devlib {
namespace {

using Word = std::uint32_t;

constexpr Word poison = poison_byte * 0x01010101U;

// Compares each thread's record, whose words have the names in `fields`.
CheckResult compare_records(const std::vector<Word>& expected, const std::vector<Word>& actual,
                            std::span<const char* const> fields, const std::string& setting) {
  CheckResult result{.planned = expected.size()};
  for (std::size_t i = 0; i < expected.size(); ++i, ++result.compared) {
    if (actual.at(i) == expected[i]) continue;
    const char* field = fields[i % fields.size()];
    const std::size_t thread = i / fields.size();
    ++result.mismatches;
    ++result.classes[field];
    offer_example(result, {.inputs = {hex_bits(thread, 32)},
                           .expected = hex_bits(expected[i], 32),
                           .actual = hex_bits(actual[i], 32),
                           .mismatch_class = field,
                           .text = fmt::format("thread {} of {}: {} is {}, expected {}", thread,
                                               setting, field, actual[i], expected[i]),
                           .rank = i});
  }
  return result;
}

constexpr std::array lane_fields{"at_entry",        "in_branch",      "in_first_round",
                                 "in_second_round", "in_third_round", "after_loop"};

bool reaches(std::size_t field, Word steps) {
  if (field == 1) return steps % 2 == 1;
  return field == 0 || field == 5 || field - 2 < steps;
}

std::vector<Word> active_lanes_below(const std::vector<Word>& steps, Word block_size,
                                     unsigned wave_size) {
  std::vector<Word> records;
  std::array<Word, lane_fields.size()> counts{};
  for (std::size_t thread = 0; thread < steps.size(); ++thread) {
    if (thread % block_size % wave_size == 0) counts = {};
    for (std::size_t field = 0; field < counts.size(); ++field) {
      records.push_back(reaches(field, steps[thread]) ? counts.at(field)++ : poison);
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
  CheckResult result;
  // The second ends in a wave that is not full.
  for (const Word block_size : {128, 83}) {
    const std::vector<Word> steps = steps_for(blocks, block_size, random);
    const Buffer<Word> given(device, steps);
    const Buffer<Word> records(device, steps.size() * lane_fields.size());
    run_kernel(device, session.kernel("hc_active_lane"), {.grid = {blocks}, .block = {block_size}},
               given.address(), records.address(), block_size);
    accumulate(result,
               compare_records(active_lanes_below(steps, block_size, session.platform().wave_size),
                               records.read(), lane_fields,
                               fmt::format("a grid with {} in a block", block_size)));
  }
  conclude(result);
  return result;
}

// Mirrors Form in local_memory.hip.
constexpr std::array forms{
    "tested {} itself", "tested {}, which in these headers takes a generic pointer",
    "these headers have no {}; tested its successor, the address-space cast"};

CheckResult run_local_pointer(Session& session, const std::string& name) {
  constexpr Word threads = 256;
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
  const Buffer<Word> form(device, 1);
  run_kernel(device, session.kernel("hc" + name), {.block = {threads}}, given.address(),
             records.address(), form.address());

  constexpr std::array fields{"value_read", "value_written"};
  CheckResult result = compare_records(expected, records.read(), fields, "one block");
  result.notes = {fmt::format(fmt::runtime(forms.at(form.read().front())), name)};
  conclude(result);
  return result;
}

auto program_in(const char* file) {
  return [file](const Platform&) { return std::vector<Program>{{.own = device_source(file)}}; };
}

}  // namespace

void add_procedures(Table& table) {
  table.add("__ockl_activelane_u32",
            {.rule = {"the number of active lanes below the caller's, in its wave", "OCKL"},
             .programs = program_in("active_lane.hip"),
             .procedure = run_active_lane});
  for (const auto& [name, rule] :
       {std::pair{"__to_local", "the pointer to this offset in shared memory"},
        {"__local_to_generic", "a generic pointer to the same place in shared memory"}}) {
    skip_on_nvidia(table.add(name, {.rule = {rule, "HIP, LLVM"},
                                    .programs = program_in("local_memory.hip"),
                                    .procedure = [function = std::string(name)](Session& session) {
                                      return run_local_pointer(session, function);
                                    }}));
  }
}

}  // namespace hipconform::devlib
