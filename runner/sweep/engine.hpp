#pragma once

#include <functional>
#include <map>
#include <memory>
#include <utility>

#include "runner/sweep/sweep_launcher.hpp"

namespace hipconform {

// Where the time went. Golden values are computed while the device runs, so
// `device` is only the time spent waiting for it.
struct SweepSeconds {
  double inputs = 0;
  double device = 0;
  double golden = 0;
  double readback = 0;
};

// Runs sweeps. The device digests every row, the host computes the same digests from golden values,
// and rows whose digests differ are run again, read back and compared value by value.
class SweepEngine {
 public:
  SweepEngine(Device& device, const Platform& platform, ThreadPool& pool, Cache& cache,
              golden::SimdLevel level = golden::host_simd_level());

  // `on_progress` gets the share of the slice that is done.
  CheckResult run(const Check& check, Slice slice, Session& session,
                  const std::function<void(double)>& on_progress);

  SweepSeconds take_seconds() { return std::exchange(seconds_, {}); }

 private:
  class GridRun;

  struct Tables {
    std::vector<CaseTable> grids;
    bool whole = false;
  };

  std::shared_ptr<Tables> tables_of(const Sweep& sweep);

  Device& device_;
  RunSettings settings_;
  bool emulated_;
  ThreadPool& pool_;
  golden::SimdLevel level_;
  GoldenDigests golden_;
  SweepLauncher launcher_;
  std::map<std::string, std::shared_ptr<Tables>> tables_;
  SweepSeconds seconds_;
};

}  // namespace hipconform
