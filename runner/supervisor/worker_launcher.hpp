#pragma once

#include <memory>

#include "base/files.hpp"
#include "runner/supervisor/worker_process.hpp"
#include "runner/worker/protocol.hpp"

namespace hipconform {

// Starts workers, and owns the folder in which they leave their temporary files.
class WorkerLauncher {
 public:
  explicit WorkerLauncher(double timeout_seconds) : timeout_seconds_(timeout_seconds) {}

  // A worker that is able to load `toolchain`, if there is one.
  std::unique_ptr<WorkerProcess> start_worker(const std::optional<Toolchain>& toolchain) const;

 private:
  double timeout_seconds_;
  TemporaryFolder folder_;
};

}  // namespace hipconform
