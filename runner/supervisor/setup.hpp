#pragma once

#include "base/cache.hpp"
#include "runner/jit/compile_config.hpp"
#include "runner/supervisor/request.hpp"
#include "runner/supervisor/saved_temps.hpp"
#include "runner/supervisor/worker_launcher.hpp"

namespace hipconform {

// A request, made definite: which target, which toolchain, which options.
struct Setup {
  WorkerConfig worker_config;
  CompileConfig compile_config;
  // Why the emulator stands in for a GPU, if it does.
  std::string fallback_reason;
  // A worker with the device open. Null for --compile-only.
  std::unique_ptr<WorkerProcess> executor;
  SavedTemps temps;
};

// Chooses target and toolchain, and proves both with the canary. Throws InputError for a mistake in
// the request, and std::runtime_error if there is no device or no working toolchain.
Setup set_up(const RunRequest& request, WorkerLauncher& launcher, Cache& cache,
             std::vector<ChecksFile> checks_files = {});

}  // namespace hipconform
