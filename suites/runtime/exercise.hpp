#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "suites/harness/device/shared_types.hpp"
#include "suites/runtime/steps.hpp"

// The host's side of exercise.hip: each thread gets a random input and puts out a list of values.
// After the types that it uses.
#include "suites/runtime/runtime_layout.h"

namespace hipconform::runtime {

struct Thread {
  std::span<const std::uint64_t> block_inputs;
  std::uint32_t index;  // In its block.
  std::uint32_t wave_size;

  std::uint64_t input() const { return block_inputs[index]; }
  std::uint32_t lane() const { return index % wave_size; }
  std::uint64_t input_of_lane(std::uint32_t other) const {
    return block_inputs[index - lane() + other];
  }
};

struct Value {
  std::string_view expression;
  std::uint64_t expected;
};
using Values = std::vector<Value>;

struct Exercise {
  std::string kernel;
  std::function<Values(const Thread&)> values;  // As many for each thread.
  std::size_t program = 0;
  std::uint32_t threads = 128;
  std::uint32_t blocks = 3;
  std::uint32_t shared_bytes = 0;
  std::vector<KernelArgument> further_arguments;
};

Step step_of(Exercise exercise);

}  // namespace hipconform::runtime
