#include "suites/runtime/exercise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "suites/check/buffer.hpp"

namespace hipconform::runtime {
namespace {

// As in exercise.hip.
struct Io {
  DeviceAddress inputs;
  DeviceAddress outputs;
  std::uint32_t threads;
  std::uint32_t blocks;
  std::uint32_t values;
  std::uint32_t wave_size;
};

}  // namespace

void run(const Exercise& exercise, Session& session, Tally& tally) {
  const std::uint32_t wave_size = session.platform().wave_size;
  std::vector<std::uint64_t> inputs(exercise.blocks * exercise.threads);
  std::ranges::generate(inputs, std::mt19937_64(session.platform().settings.seed));
  const auto values_of = [&](std::uint32_t thread) {
    const std::uint32_t index = thread % exercise.threads;
    return exercise.values(
        {std::span(inputs).subspan(thread - index, exercise.threads), inputs, index, wave_size});
  };
  const auto each = static_cast<std::uint32_t>(values_of(0).size());

  Device& device = session.device();
  const Buffer<std::uint64_t> input_buffer(device, inputs);
  const Buffer<std::uint64_t> output_buffer(device, inputs.size() * each);
  const Io io{input_buffer.address(),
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
  tally.plan(outputs.size());
  auto actual = outputs.begin();
  for (std::uint32_t thread = 0; thread < inputs.size(); ++thread) {
    for (const Value& value : values_of(thread)) {
      tally.compare("wrong value", value.expected, *actual++, [&] {
        return fmt::format("in thread {} of block {}, {}", thread % exercise.threads,
                           thread / exercise.threads, value.expression);
      });
    }
  }
}

}  // namespace hipconform::runtime
