#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>

#include "runner/amdgpu/comgr.hpp"
#include "runner/screen/screen_launcher.hpp"
#include "runner/sweep/engine.hpp"
#include "runner/worker/protocol.hpp"

namespace hipconform {

// Runs checks on one device, inside a worker.
class Executor final : public Session {
 public:
  using Build = std::function<std::vector<BuildOutcome>(const std::vector<Program>&)>;

  // `on_progress` gets the share of the current check that is done, after every launch and during
  // long work on the host. Calls may come from any thread, but never two at once.
  Executor(WorkerConfig config, std::function<void(double)> on_progress, Build build = {});

  CheckResult execute(const Check& check, const Execute& request);

  // The ids of the compute units. Empty until a check has been screened.
  std::vector<unsigned> units() const {
    return units_ ? units_->units().ids : std::vector<unsigned>();
  }

  // Where the time went since the last call, by phase.
  std::map<std::string, double> take_seconds();
  unsigned take_damaged_cache_entries() { return cache_.take_damaged(); }
  bool left_process_fresh() const { return left_process_fresh_; }  // Of the last check.

  Device& device() override { return *device_; }
  const Platform& platform() const override { return config_.platform; }
  const BuiltProgram& program(std::size_t index) const override;
  std::size_t build(const std::vector<Program>& programs) override;
  ModuleHandle module(std::size_t index) override;
  std::vector<std::string> disassemble(const std::string& kernel, std::size_t index) override;
  bool splits_blocks(const std::string& kernel, std::size_t index) override;
  void* runtime_symbol(const std::string& name) override;
  void leave_process_fresh() override { left_process_fresh_ = true; }

 private:
  struct LoadedModule {
    std::filesystem::path code_object;
    ModuleHandle handle;
  };

  CheckResult result_of(const Check& check, const Execute& request);
  CheckResult screen(const Check& check, Slice slice, std::uint64_t round);
  CheckResult sweep(const Check& check, Slice slice, RowLauncher& launcher);
  const Comgr& comgr();
  void report_progress();

  WorkerConfig config_;
  std::function<void(double)> on_progress_;
  Build build_;
  std::mutex progress_mutex_;
  double share_done_ = 0;
  std::optional<Comgr> comgr_;
  std::unique_ptr<Device> device_;
  ThreadPool pool_;
  Cache cache_;
  std::optional<SweepEngine> engine_;  // Made for the first sweep.
  std::optional<UnitLauncher> units_;  // Made for the first that is screened.
  std::uint64_t read_back_allowance_ = ScreenLauncher::initial_allowance;
  double procedure_seconds_ = 0;
  std::list<LoadedModule> modules_;  // The last used first.

  // Of the current check. A program's code is read only when it is asked for.
  std::vector<BuildOutcome> outcomes_;
  mutable std::map<std::size_t, BuiltProgram> programs_;
  bool left_process_fresh_ = false;
};

}  // namespace hipconform
