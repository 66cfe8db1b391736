#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "suites/harness/host_program.hpp"
#include "suites/runtime/runtime.hpp"

namespace hipconform::runtime {
namespace {

constexpr auto printed_by_host_macros = std::to_array<Printed>({
    {"the digits of the grid", 234},
    {"the digits of the block", 567},
    {"the bytes of shared memory", 96},
    {"the stream", 4096},
    {"a char argument", 'x'},
    {"an int passed as a double", 9},
    {"a long long argument", std::uint64_t{1} << 40},
    {"blocks, given as an integer", 8},
    {"threads, given as an integer", 64},
    {"launches", 2},
    {"evaluations of two arguments", 2},
    {"whether HIP_SYMBOL names the variable", 1},
});

// The reference headers need a clang with _Float16 in host code, which came with version 15.
std::optional<std::filesystem::path> find_recent_clang() {
  std::vector<std::string> names{"amdclang++"};
  for (int version = 30; version >= 15; --version) {
    names.push_back(fmt::format("clang++-{}", version));
  }
  return find_program(names);
}

CheckResult judge_host_macros(Session& session) {
  const HostProgram program(session.platform());
  // The kernels are never run, so an empty file stands for their code.
  std::vector<std::string> options{"-x",
                                   "hip",
                                   "--cuda-host-only",
                                   "-nogpulib",
                                   "--offload-arch=gfx90a",
                                   "-Xclang",
                                   "-fcuda-include-gpubinary",
                                   "-Xclang",
                                   "/dev/null"};
  std::optional<std::filesystem::path> compiler = program.toolchain_root() / "bin/hipcc";
  if (program.has_reference_headers()) {
    options.emplace_back("-nogpuinc");
    compiler = find_recent_clang();
    if (!compiler) {
      return skipped(
          {SkipKind::environment, "host code needs amdclang++, or clang++-15 or later, on PATH"});
    }
  } else if (access(compiler->c_str(), X_OK) != 0 || !program.has_header("hip/hip_runtime.h")) {
    return skipped({SkipKind::unsupported,
                    "hipRTC builds no host code, and the toolchain under test has no "
                    "bin/hipcc with include/hip/hip_runtime.h"});
  }
  return program.judge(*compiler, options, source_file("host_macros.hip"), printed_by_host_macros)
      .concluded();
}

// Nothing if one of the three functions is missing, or gives a null pointer.
std::optional<RuntimeBuild> ask_for_build(Session& session) {
  const auto text = [&](const char* name) {
    const auto function = reinterpret_cast<const char* (*)()>(session.runtime_symbol(name));
    return function != nullptr ? function() : nullptr;
  };
  const char* const name = text("amd_dbgapi_get_build_name");
  const char* const git_hash = text("amd_dbgapi_get_git_hash");
  void* const id = session.runtime_symbol("amd_dbgapi_get_build_id");
  if (name == nullptr || git_hash == nullptr || id == nullptr) return std::nullopt;
  return RuntimeBuild{name, git_hash, reinterpret_cast<std::size_t (*)()>(id)()};
}

CheckResult judge_build_identity(Session& session) {
  if (session.runtime_symbol("hipRuntimeGetVersion") == nullptr) {
    return skipped({SkipKind::unsupported, "the toolchain has no libamdhip64 that can be loaded"});
  }
  const std::optional<RuntimeBuild> build = ask_for_build(session);
  Tally tally(4);  // The functions exist, two texts are well formed, and the identity is stable.
  if (tally.prerequisite(
          build.has_value(), Mismatch::missing,
          "an amd_dbgapi_get_* function is not exported, or returns a null pointer")) {
    const auto consists_of = [](const std::string& text, int (*is_kind)(int)) {
      return std::ranges::all_of(text, [&](unsigned char c) { return is_kind(c) != 0; });
    };
    tally.require(consists_of(build->name, isprint), Mismatch::malformed,
                  "the build name is not text");
    tally.require(consists_of(build->git_hash, isxdigit), Mismatch::malformed,
                  "the git hash is not hexadecimal");
    tally.require(build == session.platform().environment.runtime_build, Mismatch::unstable,
                  "the identity differs from the one read when the run began");
    if (build->git_hash.empty()) tally.note("the library was built without a git hash");
  }
  return tally.concluded();
}

}  // namespace

void add_host_checks(Suite& suite) {
  suite
      .add("host_macros",
           {.covers = {suite.covered("hipLaunchKernelGGL"), suite.covered("HIP_KERNEL_NAME"),
                       suite.covered("HIP_SYMBOL")},
            .rule = {"in host code, the macros give the runtime the kernel, launch configuration, "
                     "arguments and variable that they name",
                     "HIP"},
            .procedure = judge_host_macros,
            .cost = 1})
      .only_on_amd("the macros are in HIP's headers, and the toolchain is CUDA alone");
  suite
      .add("build_identity", {.covers = {suite.covered("amd_dbgapi_get_build_name"),
                                         suite.covered("amd_dbgapi_get_git_hash"),
                                         suite.covered("amd_dbgapi_get_build_id")},
                              .rule = {"the runtime gives a name as text, a git hash in hex and an "
                                       "id, the same in every process",
                                       "HIP"},
                              .procedure = judge_build_identity})
      .only_on_amd("the functions belong to AMD's runtime");
}

}  // namespace hipconform::runtime
