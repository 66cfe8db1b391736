#pragma once

#include <memory>

#include "reports/io/files.hpp"
#include "runner/supervisor/worker_process.hpp"
#include "runner/worker/protocol.hpp"

namespace hipconform {

// Starts workers, and owns the folder in which they and their code objects leave files.
class Workshop {
 public:
  explicit Workshop(double timeout_seconds) : timeout_seconds_(timeout_seconds) {}

  // A worker that is able to load `toolchain`, if there is one.
  std::unique_ptr<WorkerProcess> start_worker(const std::optional<Toolchain>& toolchain) const;

  // Keeps a code object for a worker to load.
  std::filesystem::path shelve(std::string_view code_object);

 private:
  double timeout_seconds_;
  TemporaryFolder folder_;
  unsigned shelved_ = 0;
};

}  // namespace hipconform
