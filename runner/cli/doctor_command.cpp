#include <fmt/core.h>
#include <unistd.h>

#include <memory>
#include <set>

#include "base/host.hpp"
#include "base/text.hpp"
#include "reports/compare/identity.hpp"
#include "reports/model/describe.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/run_options.hpp"
#include "runner/supervisor/discovery.hpp"
#include "runner/supervisor/setup.hpp"
#include "runner/toolchain/variables.hpp"
#include "suites/harness/device/amd_processors.hpp"
#include "suites/numeric/simd.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

class Doctor {
 public:
  explicit Doctor(const RunRequest& request)
      : request_(request), launcher_(request.timeout_seconds) {}

  // 0 if some target works and nothing is wrong.
  ExitStatus examine() {
    heading("Host");
    say("ok", fmt::format("{}, {}, {}", cpu_name(), counted(usable_cores(), "core"),
                          name_of(numeric::host_simd_level())));
    examine_cache();
    heading("AMD");
    examine_kernel_driver();
    examine_vendor(Vendor::amd);
    heading("NVIDIA");
    examine_vendor(Vendor::nvidia);
    heading("Environment");
    examine_variables();
    if (working_targets_ == 0) {
      heading("Targets");
      problem("nothing can be tested here: install ROCm or CUDA as the notes above say");
    }
    print(stdout, fmt::format("\n{} ready, {}.\n", counted(working_targets_, "target"),
                              counted(problems_, "problem")));
    return problems_ == 0 ? ExitStatus::conforms : ExitStatus::no_verdict;
  }

 private:
  static void heading(std::string_view title) { print(stdout, fmt::format("{}\n", title)); }
  static void say(std::string_view mark, std::string_view text) {
    print(stdout, fmt::format("  {:<8}{}\n", mark, clipped(text, 400)));
  }
  void problem(std::string_view text) {
    ++problems_;
    say("PROBLEM", text);
  }

  static void examine_cache() {
    const fs::path folder = Cache::default_folder();
    std::error_code ignored;
    fs::path existing = folder;
    while (existing.has_relative_path() && !fs::exists(existing, ignored))
      existing = existing.parent_path();
    if (::access(existing.c_str(), W_OK) == 0) {
      say("ok", "cache in " + folder.string());
    } else {
      say("note", "no writable cache, so runs are slower: set HIP_CONFORM_CACHE to a folder");
    }
  }

  void examine_kernel_driver() {
    if (::access("/dev/dxg", F_OK) == 0) {
      say("ok", "/dev/dxg is there, through which WSL reaches a GPU");
    } else if (::access("/dev/kfd", F_OK) != 0) {
      say("note",
          "no /dev/kfd: for an AMD GPU, load amdgpu, and give a container --device=/dev/kfd "
          "--device=/dev/dri");
    } else if (::access("/dev/kfd", R_OK | W_OK) != 0) {
      problem("/dev/kfd is closed to this user: join its group (usually render) and log in again");
    } else {
      say("ok", "/dev/kfd can be opened");
    }
  }

  void examine_vendor(Vendor vendor) {
    Discovery found;
    try {
      found = discover(vendor, request_, launcher_);
    } catch (const std::runtime_error& error) {
      problem(error.what());
      return;
    }
    found.worker.reset();
    if (found.gpus.empty()) say("note", "no GPU: " + found.why_no_gpu);
    if (!found.toolchain) {
      if (!found.gpus.empty()) ++problems_;
      say(found.gpus.empty() ? "note" : "PROBLEM", missing_toolchain_advice(vendor));
      return;
    }
    for (const fs::path& library :
         {found.toolchain->compiler, found.toolchain->comgr, found.toolchain->runtime}) {
      std::error_code ignored;
      if (library.is_absolute()) say("ok", fs::canonical(library, ignored).string());
    }
    for (const GpuInfo& gpu : found.gpus) examine_gpu(gpu);
    if (vendor == Vendor::amd) examine_emulator();
  }

  // Nothing if the canary builds and runs; else why not.
  std::optional<std::string> try_target(TargetChoice target, const std::string& arch,
                                        const std::string& device) {
    RunRequest trial = request_;
    trial.target = target;
    trial.arch = arch;
    trial.device = device;
    try {
      Cache none;
      set_up(trial, launcher_, none);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    ++working_targets_;
    return std::nullopt;
  }

  void examine_gpu(const GpuInfo& gpu) {
    const TargetIdentity& identity = gpu.identity;
    const std::string title = fmt::format(
        "device {} at {}: {}, {}{}; {}, {}", gpu.index, identity.pci_address, identity.device_name,
        identity.arch, gpu.integrated ? " (integrated)" : "", identity.driver, identity.runtime);
    if (const auto why = try_target(TargetChoice::gpu, identity.arch, std::to_string(gpu.index))) {
      problem(title + ": " + *why);
    } else if (identity.is_virtual_gpu()) {
      problem(title + "; runs a kernel, but is emulated, and so cannot give a verdict");
    } else {
      say("ok", title + "; builds and runs a kernel");
    }
  }

  // An older ROCm lacks the newer architectures, which is no problem.
  void examine_emulator() {
    std::set<AmdFamily> tried;
    for (const AmdProcessor& processor : amd_processors) {
      if (!tried.insert(processor.family).second) continue;
      const std::string arch(processor.name);
      const auto why = try_target(TargetChoice::emulator, arch, "");
      say(why ? "note" : "ok",
          fmt::format("emulator for {}: {}", arch, why.value_or("builds and runs a kernel")));
    }
  }

  void examine_variables() {
    const auto variables = variables_that_alter_results();
    if (variables.empty()) say("ok", "no variable that alters a result is set");
    for (const auto& [name, value] : variables) {
      const std::string setting = fmt::format("{}={}", name, clipped(value, 80));
      if (overrides_arch(name)) {
        problem(setting + " makes the GPU claim another arch than its silicon has: unset it");
      } else if (chooses_device(name)) {
        say("note", setting + " hides or renumbers GPUs: unset it to see all");
      } else {
        say("note", setting + " goes into every report");
      }
    }
  }

  const RunRequest& request_;
  WorkerLauncher launcher_;
  unsigned working_targets_ = 0;
  unsigned problems_ = 0;
};

}  // namespace

Action declare_doctor(Options& command) {
  const auto request = std::make_shared<RunRequest>();
  declare_toolchain_options(command, *request);
  return [request](const Catalogue&) { return Doctor(*request).examine(); };
}

}  // namespace hipconform
