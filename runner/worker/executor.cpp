#include "runner/worker/executor.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/units.hpp"
#include "runner/amdgpu/code_object.hpp"
#include "runner/amdgpu/disassembly.hpp"
#include "runner/emulator/emulator.hpp"
#include "runner/gpu/gpu_device.hpp"
#include "runner/sweep/sweep_launcher.hpp"
#include "runner/worker/watched_device.hpp"

namespace hipconform {
namespace {

// Modules that stay loaded between checks. All of the catalogue's would take most of a gigabyte.
constexpr std::size_t max_modules_kept = 24;

// When a card falls off the bus, the next one takes its index.
std::unique_ptr<Device> open_assigned_gpu(const WorkerConfig& config) {
  const GpuRuntime runtime(config.platform.vendor, config.toolchain.runtime);
  const TargetIdentity& wanted = config.platform.environment.target;
  for (const GpuInfo& gpu : runtime.devices()) {
    if (gpu.index == config.device_index && gpu.identity == wanted)
      return open_gpu(runtime, gpu.index);
  }
  throw std::runtime_error("the GPU at " + wanted.pci_address + " is gone, or has another index");
}

}  // namespace

Executor::Executor(WorkerConfig config, std::function<void(double)> on_progress, Build build)
    : config_(std::move(config)),
      on_progress_(std::move(on_progress)),
      build_(std::move(build)),
      pool_(config_.threads),
      cache_(config_.cache_folder) {
  const Platform& target = config_.platform;
  if (target.settings.compile_only) return;  // It then gets only checks that read code.
  device_ = std::make_unique<WatchedDevice>(
      target.emulated() && !target.environment.target.is_virtual_gpu()
          ? make_emulator(comgr(), target.environment.target.arch, config_.threads)
          : open_assigned_gpu(config_),
      [this] { report_progress(); });
}

// If another thread is reporting, that report will do.
void Executor::report_progress() {
  const std::unique_lock lock(progress_mutex_, std::try_to_lock);
  if (lock.owns_lock()) on_progress_(share_done_);
}

CheckResult Executor::execute(const Check& check, const Execute& request) {
  outcomes_ = request.programs;
  programs_.clear();
  share_done_ = 0;
  left_process_fresh_ = false;
  for (; modules_.size() > max_modules_kept; modules_.pop_back())
    device_->unload(modules_.back().handle);
  Emulation* emulation = device_ ? device_->emulation() : nullptr;
  if (emulation != nullptr) {  // The last check may have been cut short.
    emulation->take_approximate();
    emulation->set_slack({});
    emulation->set_block_stride(1);
  }

  const Stopwatch clock;
  CheckResult result = result_of(check, request);
  result.seconds = clock.seconds();
  if (check.procedure) {
    if (emulation != nullptr) result.approximate |= emulation->take_approximate();
    procedure_seconds_ += result.seconds;
  }
  return result;
}

CheckResult Executor::result_of(const Check& check, const Execute& request) try {
  if (check.procedure) return check.procedure(*this);
  if (!engine_)
    engine_.emplace(*device_, config_.platform, pool_, cache_, [this] { report_progress(); });
  if (request.screening_round) return screen(check, request.slice, *request.screening_round);
  const Platform& target = config_.platform;
  SweepLauncher launcher(engine_->tools().memory,
                         target.emulated() ? 512 * config_.threads : 2048 * target.compute_units);
  return sweep(check, request.slice, launcher);
} catch (const CannotRun& obstacle) {
  // Kernels that the check had started must not run on into the next one.
  if (device_ && device_->emulation() == nullptr) device_->synchronise();
  return skipped({SkipKind::environment, obstacle.what()});
}

CheckResult Executor::screen(const Check& check, Slice slice, std::uint64_t round) {
  if (!units_)
    units_.emplace(*device_, config_.platform, engine_->tools().memory, find_compute_units(*this));
  const auto& [ids, expected] = units_->units();
  const auto without_verdict = [](CheckResult result, std::string reason) {
    result.status = Status::error;
    result.reason = std::move(reason);
    return result;
  };
  const std::string shortfall = fmt::format("only {} of the device's {} could be reached",
                                            ids.size(), counted(expected, "compute unit"));
  if (ids.size() < 2) {
    return without_verdict(
        {}, ids.size() < expected
                ? shortfall
                : "the device has one compute unit, which `hip-conform run` tests in full");
  }
  units_->set_round(round);
  ScreenLauncher launcher(*units_, engine_->tools(), read_back_allowance_);
  CheckResult result = sweep(check, slice, launcher);
  return ids.size() < expected && !has_faulty_unit(result) ? without_verdict(result, shortfall)
                                                           : result;
}

CheckResult Executor::sweep(const Check& check, Slice slice, RowLauncher& launcher) {
  return engine_->run(check, slice, *this, launcher, [this](double share) { share_done_ = share; });
}

std::map<std::string, double> Executor::take_seconds() {
  const SweepSeconds sweeps = engine_ ? engine_->take_seconds() : SweepSeconds{};
  return {{"inputs", sweeps.inputs},
          {"device", sweeps.device},
          {"golden", sweeps.golden},
          {"readback", sweeps.readback},
          {"procedures", std::exchange(procedure_seconds_, 0)}};
}

const BuiltProgram& Executor::program(std::size_t index) const {
  const BuildOutcome& outcome = outcomes_.at(index);
  const auto [entry, is_new] = programs_.try_emplace(index);
  if (is_new) {
    const bool built = outcome.is_built();
    entry->second = {built, outcome.log,
                     built ? read_file(outcome.code_object, max_code_object_bytes) : ""};
  }
  return entry->second;
}

std::size_t Executor::build(const std::vector<Program>& programs) {
  const std::size_t first = outcomes_.size();
  std::ranges::move(build_(programs), std::back_inserter(outcomes_));
  return first;
}

ModuleHandle Executor::module(std::size_t index) {
  const std::filesystem::path& path = outcomes_.at(index).code_object;
  const auto loaded = std::ranges::find(modules_, path, &LoadedModule::code_object);
  if (loaded != modules_.end()) {
    modules_.splice(modules_.begin(), modules_, loaded);
    return loaded->handle;
  }
  if (!program(index).built) throw std::logic_error("a check loaded a program that did not build");
  return modules_.emplace_front(path, device_->load(program(index).code_object)).handle;
}

std::vector<std::string> Executor::disassemble(const std::string& kernel, std::size_t index) {
  return disassemble_kernel(comgr(), program(index).code_object, platform().environment.target.arch,
                            kernel);
}

bool Executor::splits_blocks(const std::string& kernel, std::size_t index) {
  const KernelDescriptor descriptor =
      read_code_object(program(index).code_object).descriptor_of(kernel);
  return descriptor.is_in_wgp_mode() || descriptor.is_in_threadgroup_split_mode();
}

void* Executor::runtime_symbol(const std::string& name) {
  const std::filesystem::path& runtime = config_.toolchain.runtime;
  return runtime.empty() ? nullptr : SharedLibrary(runtime).find(name);
}

const Comgr& Executor::comgr() {
  if (!comgr_) comgr_.emplace(config_.toolchain.comgr);
  return *comgr_;
}

}  // namespace hipconform
