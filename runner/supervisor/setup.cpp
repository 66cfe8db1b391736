#include "runner/supervisor/setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"
#include "base/host.hpp"
#include "base/text.hpp"
#include "reports/compare/identity.hpp"
#include "runner/emulator/emulator.hpp"
#include "runner/jit/diagnostics.hpp"
#include "runner/supervisor/compile_pool.hpp"
#include "runner/supervisor/discovery.hpp"
#include "runner/supervisor/file_digests.hpp"
#include "runner/toolchain/flags.hpp"
#include "runner/toolchain/variables.hpp"
#include "runner/worker/canary.hpp"
#include "suites/harness/needs.hpp"

namespace hipconform {
namespace {

template <class Expected>
Expected answer_of(WorkerProcess& worker, std::string_view what_went_wrong) {
  Answer answer = worker.await();
  if (answer.kind == Answer::Kind::done) return std::get<Expected>(std::move(answer.reply));
  throw std::runtime_error(fmt::format("{}: {}", what_went_wrong, answer.explain("the worker")));
}

class SetupSteps {
 public:
  SetupSteps(const RunRequest& request, WorkerLauncher& launcher, Cache& cache,
             std::vector<ChecksFile> checks_files)
      : request_(request), launcher_(launcher), cache_(cache) {
    setup_.worker_config.checks_files = std::move(checks_files);
  }

  Setup run() {
    read_request();
    // With the arch given, the toolchain can be identified while the GPU runtime starts.
    if (arch_) start_identifying(arch_->vendor);
    if (wants_gpu()) found_ = discover_for(arch_, request_, launcher_);
    const std::vector<GpuInfo> gpus = matching_gpus(found_, arch_, request_.device);
    if (!arch_ && gpus.empty()) {
      throw std::runtime_error(
          no_match_message(found_, request_) +
          (request_.target == TargetChoice::gpu
               ? ""
               : "; to test without one, pass --arch gfx1100 --target emulator"));
    }
    if (!arch_) start_identifying(found_.vendor);
    finish_identifying();
    if (gpus.empty()) {
      take_no_gpu();
    } else {
      take_gpu(gpus.front());
    }
    describe_environment();
    prove_with_canary();
    setup_.compile_config.files = environment().files;
    environment().fingerprint = fingerprint_of(environment());
    // hipcc does not say which compiler and libraries it runs, so its code is never cached.
    if (!platform().builds_offline()) setup_.compile_config.fingerprint = environment().fingerprint;
    setup_.temps = SavedTemps(request_.save_temps, toolchain());
    return std::move(setup_);
  }

 private:
  Toolchain& toolchain() { return setup_.worker_config.toolchain; }
  Platform& platform() { return setup_.worker_config.platform; }
  Environment& environment() { return platform().environment; }
  bool wants_gpu() const {
    return request_.target != TargetChoice::emulator && !request_.settings.compile_only;
  }
  std::string toolchain_title() {
    return fmt::format("{} {} in {}", toolchain().vendor == Vendor::amd ? "HIP" : "NVRTC",
                       environment().toolchain.version, toolchain().root.string());
  }

  void read_request() {
    require_device_syntax(request_.device);
    const bool emulator = request_.target == TargetChoice::emulator;
    if (!request_.arch.empty() || emulator) {
      arch_ = parse_arch(request_.arch.empty() ? default_emulated_arch : request_.arch);
    }
    if (emulator && !request_.device.empty()) {
      throw InputError("--device names a GPU, so it cannot go with --target emulator");
    }
    if (emulator && arch_->vendor == Vendor::nvidia) throw InputError(not_emulated());
    if (!arch_ && request_.settings.compile_only) throw InputError("--compile-only needs --arch");
    for (const std::string& option : request_.settings.options) {
      for (const char* flag : {"--offload-arch", "--gpu-architecture", "-arch", "-mcpu"}) {
        if (option.starts_with(flag)) throw InputError("give the arch with --arch, not " + option);
      }
    }
    setup_.worker_config.threads = request_.jobs != 0 ? request_.jobs : usable_cores();
    if (request_.compiler == CompilerChoice::hipcc && request_.headers != "vendor") {
      throw InputError(
          "--compiler hipcc uses the headers on disk, so it cannot go with --headers; "
          "put others ahead of them with --option=-IDIR");
    }
    setup_.worker_config.cache_folder = cache_.folder();
  }

  void start_identifying(Vendor vendor) {
    const std::optional<Toolchain> found = toolchain_for(vendor, request_);
    if (!found) throw std::runtime_error(missing_toolchain_advice(vendor));
    toolchain() = *found;
    if (request_.compiler == CompilerChoice::hipcc)
      toolchain().offline_compiler = offline_compiler_of(*found);
    identifier_ = launcher_.start_worker(found);
    identifier_->send(Identify{*found});
  }

  void finish_identifying() {
    info_ = answer_of<ToolchainInfo>(
        *identifier_, "the toolchain in " + toolchain().root.string() + " is broken");
    environment() = info_.environment;
    environment().toolchain.offline_compiler = toolchain().offline_compiler;
    if (arch_) require_known(*arch_, info_.processors, toolchain_title());
  }

  void take_gpu(const GpuInfo& gpu) {
    const Arch own = parse_arch(gpu.identity.arch);
    if (std::ranges::count(info_.processors, own.processor) == 0) {
      throw std::runtime_error(fmt::format("no toolchain: {} cannot build for this GPU, a {}",
                                           toolchain_title(), own.processor));
    }
    if (!arch_ || own.vendor == Vendor::amd) arch_ = own;
    environment().target = gpu.identity;
    platform().compute_units = gpu.compute_units;
    platform().max_grid = gpu.max_grid;
    platform().has_host_atomics = gpu.has_host_atomics;
    // The runtime cannot know of an option that changes the wave size.
    if (wave_size_of(own, request_.settings.options) == wave_size_of(own, {}))
      platform().claimed_wave_size = gpu.wave_size;
    setup_.worker_config.device_index = gpu.index;
    setup_.executor = std::move(found_.worker);
  }

  void take_no_gpu() {
    if (request_.settings.compile_only) {
      environment().target = {.kind = request_.target == TargetChoice::emulator
                                          ? TargetKind::emulator
                                          : TargetKind::gpu,
                              .arch = arch_->name(),
                              .device_name = "no device (compiled only)"};
      return;
    }
    const bool emulable = std::ranges::count(emulated_processors(), arch_->processor) != 0;
    if (wants_gpu()) {
      setup_.fallback_reason = no_match_message(found_, request_);
      if (request_.target == TargetChoice::gpu || !request_.device.empty()) {
        throw std::runtime_error(setup_.fallback_reason);
      }
      if (!emulable) throw std::runtime_error(setup_.fallback_reason + "; and " + not_emulated());
    }
    if (!emulable) throw InputError(not_emulated());
    environment().target = {.kind = TargetKind::emulator,
                            .arch = arch_->name(),
                            .device_name = "emulator",
                            .fallback = wants_gpu()};
    platform().compute_units = emulated_units;
    setup_.executor = launcher_.start_worker(toolchain());
  }

  std::string not_emulated() const {
    return fmt::format("the emulator does not run {}, only {}", arch_->processor,
                       joined(emulated_processors(), ", "));
  }

  void describe_environment() {
    CompileConfig& compile_config = setup_.compile_config;
    compile_config = {.arch = *arch_, .user_options = request_.settings.options};
    environment().variables = variables_that_alter_results();
    environment().host_cpu = cpu_name();
    environment().host_name = host_name();
    environment().libraries = library_digests(info_.libraries, cache_);
    const auto& compiler =
        toolchain().vendor == Vendor::amd ? toolchain().comgr : toolchain().compiler;
    environment().toolchain.sha256 = digests_of({compiler}, cache_).at(compiler);
    compile_config.libraries = environment().libraries;
    compile_config.headers = chosen_headers();
    for (const Header* header : header::installed)
      offer_installed_header(compile_config.headers, file_of(*header, arch_->vendor));
    environment().header_set = compile_config.headers.name;
    environment().headers = compile_config.headers.identities;
    environment().compile_options = compile_config.options();
    platform().vendor = arch_->vendor;
    platform().processor = arch_->processor;
    platform().wave_size = wave_size_of(*arch_, request_.settings.options);
    platform().settings = request_.settings;
    platform().settings.relaxations = relaxations_by(request_.settings.options);
    platform().settings.depth =
        request_.depth.value_or(platform().emulated() ? Depth::quick : Depth::exhaustive);
  }

  HeaderSet chosen_headers() {
    const std::vector<HeaderIdentity>& built_in = info_.environment.headers;
    HeaderSet set = select_headers(request_.headers, toolchain(), built_in);
    if (request_.headers == "vendor") return set;
    const CompileConfig bare{*arch_, no_headers()};
    if (build_canary(bare).is_built()) return set;
    return select_headers(request_.headers, toolchain(), built_in, Replacement::by_name);
  }

  BuildOutcome build_canary(const CompileConfig& compile_config,
                            const Program& program = canary_program()) {
    return build_alone(program, compile_config, toolchain(), launcher_, store_, cache_,
                       std::move(identifier_));
  }

  // Whose fault it is shows in whether the same kernel builds without the user's choices.
  [[noreturn]] void blame_for_canary(const BuildOutcome& outcome) {
    CompileConfig plain{*arch_, select_headers("vendor", toolchain(), info_.environment.headers)};
    const bool customised = request_.headers != "vendor" || !request_.settings.options.empty();
    if (customised && build_canary(plain).is_built()) {
      throw InputError(fmt::format("nothing builds with --headers {} and the options [{}]:\n{}",
                                   request_.headers, joined(request_.settings.options, " "),
                                   abridged(outcome.log)));
    }
    plain.arch.features.clear();
    if (!arch_->features.empty() && build_canary(plain).is_built()) {
      throw InputError(
          fmt::format("{} does not have the features of {}", arch_->processor, arch_->name()));
    }
    throw std::runtime_error(fmt::format("no toolchain: {} cannot build a plain kernel for {}:\n{}",
                                         toolchain_title(), arch_->name(), abridged(outcome.log)));
  }

  // It includes every header that a check may, and never comes from the cache, so it shows which
  // files the compiler reads today. A header that does not build is for its own checks to report.
  BuildOutcome build_canary_with_headers() {
    std::vector<const Header*> headers(header::core.begin(), header::core.end());
    // The compiler reads no file for the reference headers.
    if (!uses_reference_headers(platform()))
      headers.insert(headers.end(), header::installed.begin(), header::installed.end());
    std::erase_if(headers,
                  [&](const Header* header) { return why_not_includable(*header, platform()); });
    Program program = canary_program();
    add_includes(headers, platform(), program);
    BuildOutcome canary = build_canary(setup_.compile_config, program);
    environment().files = canary.other_files;
    if (canary.is_built() || headers.empty()) return canary;
    canary = build_canary(setup_.compile_config);
    environment().files.merge(canary.other_files);
    return canary;
  }

  void prove_with_canary() {
    if (setup_.executor) setup_.executor->send(OpenDevice{setup_.worker_config});
    const BuildOutcome canary = build_canary_with_headers();
    if (!canary.is_built()) blame_for_canary(canary);
    if (!setup_.executor) return;
    answer_of<DeviceOpened>(*setup_.executor, "cannot open the device");
    setup_.executor->send(RunCanary{canary.code_object});
    const auto passed =
        answer_of<CanaryPassed>(*setup_.executor, "the device cannot run a plain kernel");
    environment().toolchain.compiler = passed.compiler;
    environment().libraries.merge(library_digests(passed.libraries, cache_));
  }

  const RunRequest& request_;
  WorkerLauncher& launcher_;
  Cache& cache_;
  CodeObjectStore store_;
  std::optional<Arch> arch_;
  Discovery found_;
  std::unique_ptr<WorkerProcess> identifier_;
  ToolchainInfo info_;
  Setup setup_;
};

}  // namespace

Setup set_up(const RunRequest& request, WorkerLauncher& launcher, Cache& cache,
             std::vector<ChecksFile> checks_files) {
  return SetupSteps(request, launcher, cache, std::move(checks_files)).run();
}

}  // namespace hipconform
