#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "base/text.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/runtime/runtime.hpp"

namespace hipconform::runtime {
namespace {

constexpr std::string_view file = "qualifiers.hip";

// HC_MIXED in qualifiers.hip.
Values mixed_input(const Thread& thread) {
  return {{"the function's result", (thread.input() ^ thread.input() >> 29) * 0x9e3779b97f4a7c15}};
}

Step host_steps() {
  // The first program differs from the second by __device__ alone.
  const auto is_refused = [](Session& session) {
    const BuiltProgram& forbidden = session.program(1);
    return !forbidden.built && contains(forbidden.log, "hc_host_only");
  };
  return in_order(
      {step_of({"hc_host", mixed_input}),
       requirement(Mismatch::not_refused,
                   "the compiler does not refuse a kernel's call of a __host__ function",
                   is_refused)});
}

// The contents of a variable of qualifiers.hip, which has a kernel that reads it.
using Contents = std::array<Bits, 4>;
constexpr Contents initial_contents{11, 22, 33, 44};

DeviceAddress address_of(const std::string& variable, Session& session) {
  return session.device().find_variable(session.module(0), variable);
}

Step write_variable(const std::string& variable, const Contents& contents) {
  return action([=](Session& session) {
    session.device().upload(address_of(variable, session), std::as_bytes(std::span(contents)));
  });
}

Step expect_contents(const std::string& variable, const Contents& contents, std::string_view what) {
  const auto values = [=](const Thread& thread) {
    return Values{{what, contents.at(thread.input() % 4)}, {what, contents[2]}};
  };
  const auto host_sees_them = [=](Session& session) {
    Contents copied{};
    session.device().download(std::as_writable_bytes(std::span(copied)),
                              address_of(variable, session));
    return copied == contents;
  };
  return in_order({step_of({variable + "_read", values}),
                   requirement(Mismatch::wrong_value, fmt::format("the host does not see {}", what),
                               host_sees_them)});
}

// Leaves the initial contents.
Step host_access(const std::string& variable) {
  const Contents changed{~Bits{0}, 0, 0x0123456789abcdef, 5};
  return in_order({expect_contents(variable, initial_contents, "the initial value"),
                   write_variable(variable, changed),
                   expect_contents(variable, changed, "the value that the host wrote"),
                   write_variable(variable, initial_contents)});
}

Step device_steps() {
  const std::string variable = "hc_device_table";
  const auto add_100 = [](Session& session) {
    run_kernel(session.device(), session.kernel("hc_device_table_write"), {.grid = {4}}, Bits{100});
  };
  return in_order(
      {step_of({"hc_device", mixed_input}), host_access(variable), action(add_100),
       expect_contents(variable, {111, 122, 133, 144}, "the value that an earlier launch left"),
       write_variable(variable, initial_contents)});
}

Step kernel_arguments() {
  static constexpr std::int8_t a = -3;
  static constexpr double b = 0.1;
  static constexpr std::int16_t c = -300;
  static constexpr hc::Padded d{200, 0x1122334455667788, 60000};
  static constexpr float e = -2.5F;
  const auto values = [](const Thread& thread) {
    return Values{{"a signed char argument", static_cast<Bits>(a)},
                  {"a double argument", std::bit_cast<Bits>(b)},
                  {"a short argument", static_cast<Bits>(c)},
                  {"the first member of an argument", d.small},
                  {"the thread's own copy of an argument", d.large + thread.input()},
                  {"the last member of an argument", d.medium},
                  {"a float argument", std::bit_cast<std::uint32_t>(e)}};
  };
  const auto bytes = [](const auto& value) -> KernelArgument {
    return std::as_bytes(std::span(&value, 1));
  };
  return step_of({.kernel = "hc_global",
                  .values = values,
                  .further_arguments = {bytes(a), bytes(b), bytes(c), bytes(d), bytes(e)}});
}

// Asking the device for a kernel that is not there would end in an error, not in a verdict. So on
// AMD, where the code object shows it, that is the first case.
Step global_steps() {
  const Step arguments = kernel_arguments();
  return {arguments.cases + 1, [arguments](Session& session, Tally& tally) {
            if (session.platform().vendor != Vendor::amd) {
              tally.leave_out();
            } else if (!tally.prerequisite(contains(session.program(0).code_object, "hc_global.kd"),
                                           Mismatch::no_kernel,
                                           "a __global__ function has no kernel descriptor")) {
              return;
            }
            arguments.run(session, tally);
          }};
}

Step shared_steps() {
  const auto values = [](const Thread& thread) {
    return Values{
        {"another thread's element of a __shared__ array", thread.block_inputs[127 - thread.index]},
        {"another thread's element of an extern __shared__ array",
         ~thread.block_inputs[(thread.index + 65) % 128]},
        {"whether a __shared__ array is in shared memory", 1},
        {"whether an extern __shared__ array is in shared memory", 1}};
  };
  return step_of(
      {.kernel = "hc_shared", .values = values, .blocks = 64, .shared_bytes = 128 * sizeof(Bits)});
}

bool makes_a_call(Session& session, const std::string& kernel) {
  // A static function that is inlined leaves no symbol.
  if (session.platform().vendor == Vendor::nvidia) {
    return contains(session.program(0).code_object, kernel + "_callee");
  }
  return std::ranges::any_of(session.disassemble(kernel, 0), [](const std::string& instruction) {
    return contains(instruction, "s_swap") && contains(instruction, "pc");
  });
}

Step inlining_steps(const std::string& kernel, bool must_call, const std::string& complaint) {
  return in_order({step_of({kernel, mixed_input}),
                   requirement(Mismatch::inlining, complaint, [=](Session& session) {
                     return makes_a_call(session, kernel) == must_call;
                   })});
}

// A refused launch never starts, so unlike other failures it leaves the device fit for use.
bool is_refused(const Step& step, Session& session) {
  try {
    run_step(step, session);
    return false;
  } catch (const std::runtime_error&) {
    return true;
  }
}

Step launch_bounds_steps() {
  Steps steps;
  for (const std::uint32_t bound : {64, 96, 256, 1024}) {
    const auto with = [bound](std::uint32_t threads) {
      return step_of({fmt::format("hc_bounded_{}", bound), mixed_input, 0, threads});
    };
    steps.push_back(with(1));
    if (bound < 1024) {
      steps.push_back(
          requirement(Mismatch::not_refused,
                      fmt::format("a kernel bounded to {} threads ran with {}", bound, bound + 1),
                      std::bind_front(is_refused, with(bound + 1))));
    }
    // After the refusal, so that a device that has failed cannot pass for one that refuses.
    steps.push_back(with(bound));
  }
  return in_order(std::move(steps));
}

constexpr std::array<std::uint32_t, 4> alignments{2, 8, 16, 128};

Step align_steps() {
  Steps steps;
  for (const Bits bytes : alignments) {
    const auto values = [bytes](const Thread&) {
      return Values{{"alignof of an __align__ struct", bytes},
                    {"sizeof of an __align__ struct", bytes},
                    {"sizeof of a char followed by an __align__ struct", 2 * bytes},
                    {"the misalignment of __device__ variables", 0},
                    {"the misalignment of __shared__ variables", 0},
                    {"the misalignment of local variables", 0}};
    };
    steps.push_back(step_of({fmt::format("hc_align_{}", bytes), values, steps.size()}));
  }
  return in_order(std::move(steps));
}

std::vector<Program> host_programs(const Platform&) {
  Program forbidden = program_of(file, "call of a host function");
  forbidden.may_be_rejected = true;
  return {program_of(file, "__host__"), forbidden};
}

std::vector<Program> forceinline_programs(const Platform& platform) {
  Program program = program_of(file, "__forceinline__");
  if (platform.vendor == Vendor::amd) program.options = {"-fno-inline"};
  return {program};
}

std::vector<Program> align_programs(const Platform&) {
  std::vector<Program> programs(alignments.size());
  std::ranges::transform(alignments, programs.begin(), [](std::uint32_t bytes) {
    return program_of(file, "aligned to some bytes", {{"BYTES", std::to_string(bytes)}});
  });
  return programs;
}

}  // namespace

void add_qualifiers(Suite& suite) {
  const auto add = [&](const char* name, const char* rule, Step step) -> Check& {
    return add_section(suite, file, name, {rule, "HIP"}, std::move(step))
        .declared_in(header::host_defines);
  };
  add("__host__", "a kernel cannot call a __host__ function, unless that is __device__ too",
      host_steps())
      .programs = host_programs;
  add("__device__",
      "a function is for device code alone; a variable is one for the whole device, lasts from "
      "launch to launch, and the host can read and write it",
      device_steps());
  add("__global__", "the function is a kernel, and each thread gets a copy of its arguments",
      global_steps());
  add("__shared__",
      "the variable is in shared memory, one for each block, and apart from the dynamic array",
      shared_steps());
  add("__constant__", "kernels see the initial value, and then what the host writes",
      host_access("hc_constant_table"));
  add("__noinline__", "the function is called, not inlined",
      inlining_steps("hc_noinline", true, "a __noinline__ function was inlined"));
  add("__forceinline__",
      "the function is inlined, even where the compiler inlines nothing by choice",
      inlining_steps("hc_forceinline", false, "a __forceinline__ function was not inlined"))
      .programs = forceinline_programs;
  add_section(suite, file, "__launch_bounds__",
              {"the kernel runs with blocks up to the bound, and a larger block is refused", "HIP"},
              launch_bounds_steps());
  add_section(
      suite, file, "__align__",
      {"types, and global, shared and local variables, get the alignment asked for", "HIP, CUDA"},
      align_steps())
      .programs = align_programs;
}

}  // namespace hipconform::runtime
