#include "suites/runtime/exercise.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/random.hpp"
#include "suites/harness/device/buffer.hpp"

namespace hipconform::runtime {
namespace {

// The number does not depend on the inputs, so any will do.
std::uint32_t values_per_thread(const Exercise& exercise) {
  constexpr std::uint32_t wave_size = 32;
  const std::vector<std::uint64_t> zeros(std::max(exercise.threads, wave_size));
  return static_cast<std::uint32_t>(exercise.values({zeros, 0, wave_size}).size());
}

void run(const Exercise& exercise, Session& session, Tally& tally) {
  const std::uint32_t wave_size = session.platform().wave_size;
  std::vector<std::uint64_t> inputs(exercise.blocks * exercise.threads);
  std::ranges::generate(inputs, Random(session.platform().settings.seed));
  const auto values_of = [&](std::uint32_t thread) {
    const std::uint32_t index = thread % exercise.threads;
    return exercise.values(
        {std::span(inputs).subspan(thread - index, exercise.threads), index, wave_size});
  };
  const std::uint32_t each = values_per_thread(exercise);

  Device& device = session.device();
  const Buffer<std::uint64_t> input_buffer(device, inputs);
  const Buffer<std::uint64_t> output_buffer(device, inputs.size() * each);
  const hc::ExerciseLaunch io{input_buffer.address(),
                              output_buffer.address(),
                              exercise.threads,
                              exercise.blocks,
                              each,
                              wave_size};
  std::vector<KernelArgument> arguments = exercise.further_arguments;
  arguments.insert(arguments.begin(), std::as_bytes(std::span(&io, 1)));
  device.launch(session.kernel(exercise.kernel, exercise.program),
                {{exercise.blocks}, {exercise.threads}, exercise.shared_bytes}, arguments);
  device.synchronise();

  const std::vector<std::uint64_t> outputs = output_buffer.read();

  auto actual = outputs.begin();
  for (std::uint32_t thread = 0; thread < inputs.size(); ++thread) {
    for (const Value& value : values_of(thread)) {
      tally.compare(Mismatch::wrong_value, value.expected, *actual++, [&] {
        return fmt::format("in thread {} of block {}, {}", thread % exercise.threads,
                           thread / exercise.threads, value.expression);
      });
    }
  }
}

}  // namespace

Step step_of(Exercise exercise) {
  const std::uint64_t cases =
      std::uint64_t{exercise.blocks} * exercise.threads * values_per_thread(exercise);
  return {cases, std::bind_front(run, std::move(exercise))};
}

}  // namespace hipconform::runtime
