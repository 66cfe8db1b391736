#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "suites/check/buffer.hpp"
#include "suites/runtime/runtime.hpp"

namespace hipconform::runtime {
namespace {

constexpr std::string_view file = "qualifiers.hip";

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// HC_MIXED in qualifiers.hip.
Values mixed_input(const Thread& thread) {
  return {{"the function's result", (thread.input() ^ thread.input() >> 29) * 0x9e3779b97f4a7c15}};
}

void judge_host(Session& session, Tally& tally) {
  run({"hc_host", mixed_input}, session, tally);
  // The first program differs from this one by __device__ alone.
  const BuiltProgram& forbidden = session.program(1);
  tally.require(!forbidden.built && contains(forbidden.log, "hc_host_only"), "not refused",
                "the compiler does not refuse a kernel's call of a __host__ function");
}

// A variable of qualifiers.hip, with a kernel that reads it.
class Table {
 public:
  using Contents = std::array<Bits, 4>;

  Table(Session& session, std::string name)
      : session_(session),
        name_(std::move(name)),
        address_(session.device().find_variable(session.module(0), name_)) {}

  void expect(const Contents& contents, std::string_view what, Tally& tally) const {
    const auto values = [&](const Thread& thread) {
      return Values{{what, contents.at(thread.input() % 4)}, {what, contents[2]}};
    };
    run({name_ + "_read", values}, session_, tally);

    Contents copied{};
    session_.device().download(std::as_writable_bytes(std::span(copied)), address_);
    tally.require(copied == contents, "wrong value", fmt::format("the host does not see {}", what));
  }

  // Leaves the initial contents.
  void judge_host_access(Tally& tally) const {
    expect(initial, "the initial value", tally);
    const Contents changed{~Bits{0}, 0, 0x0123456789abcdef, 5};
    write(changed);
    expect(changed, "the value that the host wrote", tally);
    write(initial);
  }

  void write(const Contents& contents) const {
    session_.device().upload(address_, std::as_bytes(std::span(contents)));
  }

  static constexpr Contents initial{11, 22, 33, 44};

 private:
  Session& session_;
  std::string name_;
  DeviceAddress address_;
};

void judge_device(Session& session, Tally& tally) {
  run({"hc_device", mixed_input}, session, tally);
  const Table table(session, "hc_device_table");
  table.judge_host_access(tally);
  run_kernel(session.device(), session.kernel("hc_device_table_write"), {.grid = {4}}, Bits{100});
  table.expect({111, 122, 133, 144}, "the value that an earlier launch left", tally);
  table.write(Table::initial);
}

void judge_constant(Session& session, Tally& tally) {
  Table(session, "hc_constant_table").judge_host_access(tally);
}

void judge_global(Session& session, Tally& tally) {
  // Asking the device for a kernel that is not there would end in an error, not in a verdict.
  if (session.platform().vendor == Vendor::amd &&
      !tally.require(contains(session.program(0).code_object, "hc_global.kd"), "no kernel",
                     "a __global__ function has no kernel descriptor")) {
    return;
  }
  static constexpr std::int8_t a = -3;
  static constexpr double b = 0.1;
  static constexpr std::int16_t c = -300;
  static constexpr struct {
    std::uint8_t small = 200;
    Bits large = 0x1122334455667788;
    std::uint16_t medium = 60000;
  } d;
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
  run({.kernel = "hc_global",
       .values = values,
       .further_arguments = {bytes(a), bytes(b), bytes(c), bytes(d), bytes(e)}},
      session, tally);
}

void judge_shared(Session& session, Tally& tally) {
  const auto values = [](const Thread& thread) {
    return Values{
        {"another thread's element of a __shared__ array", thread.block_inputs[127 - thread.index]},
        {"another thread's element of an extern __shared__ array",
         ~thread.block_inputs[(thread.index + 65) % 128]},
        {"whether a __shared__ array is in shared memory", 1},
        {"whether an extern __shared__ array is in shared memory", 1}};
  };
  run({.kernel = "hc_shared", .values = values, .blocks = 64, .shared_bytes = 128 * sizeof(Bits)},
      session, tally);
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

void judge_noinline(Session& session, Tally& tally) {
  run({"hc_noinline", mixed_input}, session, tally);
  tally.require(makes_a_call(session, "hc_noinline"), "inlining",
                "a __noinline__ function was inlined");
}

void judge_forceinline(Session& session, Tally& tally) {
  run({"hc_forceinline", mixed_input}, session, tally);
  tally.require(!makes_a_call(session, "hc_forceinline"), "inlining",
                "a __forceinline__ function was not inlined");
}

// A refused launch never starts, so unlike other failures it leaves the device fit for use.
bool is_refused(const Exercise& exercise, Session& session) {
  try {
    Tally unused;
    run(exercise, session, unused);
    return false;
  } catch (const std::runtime_error&) {
    return true;
  }
}

void judge_launch_bounds(Session& session, Tally& tally) {
  for (const std::uint32_t bound : {64, 96, 256, 1024}) {
    const auto with = [bound](std::uint32_t threads) {
      return Exercise{fmt::format("hc_bounded_{}", bound), mixed_input, 0, threads};
    };
    run(with(1), session, tally);
    if (bound < 1024) {
      tally.require(is_refused(with(bound + 1), session), "not refused",
                    fmt::format("a kernel bounded to {} threads ran with {}", bound, bound + 1));
    }
    // After the refusal, so that a device that has failed cannot pass for one that refuses.
    run(with(bound), session, tally);
  }
}

constexpr std::array<std::uint32_t, 4> alignments{2, 8, 16, 128};

void judge_align(Session& session, Tally& tally) {
  std::size_t program = 0;
  for (const Bits bytes : alignments) {
    const auto values = [bytes](const Thread&) {
      return Values{{"alignof of an __align__ struct", bytes},
                    {"sizeof of an __align__ struct", bytes},
                    {"sizeof of a char followed by an __align__ struct", 2 * bytes},
                    {"the misalignment of __device__ variables", 0},
                    {"the misalignment of __shared__ variables", 0},
                    {"the misalignment of local variables", 0}};
    };
    run({fmt::format("hc_align_{}", bytes), values, program++}, session, tally);
  }
}

Check host_check() {
  Check check = section_check(
      file, "__host__",
      {"a kernel cannot call a __host__ function, unless that is __device__ too", "HIP"},
      judge_host);
  check.programs = [](const Platform&) {
    Program forbidden = program_of(file, "call of a host function");
    forbidden.probe = true;
    return std::vector{program_of(file, "__host__"), forbidden};
  };
  return check;
}

Check forceinline_check() {
  Check check = section_check(
      file, "__forceinline__",
      {"the function is inlined, even where the compiler inlines nothing by choice", "HIP"},
      judge_forceinline);
  check.programs = [](const Platform& platform) {
    Program program = program_of(file, "__forceinline__");
    if (platform.vendor == Vendor::amd) program.options = {"-fno-inline"};
    return std::vector{program};
  };
  return check;
}

Check align_check() {
  Check check = section_check(
      file, "__align__",
      {"types, and global, shared and local variables, get the alignment asked for", "HIP, CUDA"},
      judge_align);
  check.programs = [](const Platform&) {
    std::vector<Program> programs(alignments.size());
    std::ranges::transform(alignments, programs.begin(), [](std::uint32_t bytes) {
      return program_of(file, "aligned to some bytes", {{"BYTES", std::to_string(bytes)}});
    });
    return programs;
  };
  return check;
}

}  // namespace

std::vector<Check> qualifier_checks() {
  const auto check = [](std::string_view name, const char* rule, Body body) {
    return section_check(file, name, {rule, "HIP"}, std::move(body));
  };
  return {
      host_check(),
      check("__device__",
            "a function is for device code alone; a variable is one for the whole device, lasts "
            "from launch to launch, and the host can read and write it",
            judge_device),
      check("__global__", "the function is a kernel, and each thread gets a copy of its arguments",
            judge_global),
      check(
          "__shared__",
          "the variable is in shared memory, one for each block, and apart from the dynamic array",
          judge_shared),
      check("__constant__", "kernels see the initial value, and then what the host writes",
            judge_constant),
      check("__noinline__", "the function is called, not inlined", judge_noinline),
      forceinline_check(),
      check("__launch_bounds__",
            "the kernel runs with blocks up to the bound, and a larger block is refused",
            judge_launch_bounds),
      align_check(),
  };
}

}  // namespace hipconform::runtime
