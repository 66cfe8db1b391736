#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "reports/model/report.hpp"
#include "suites/harness/catalogue.hpp"

namespace hipconform {

enum class TargetChoice { automatic, gpu, emulator };

enum class CompilerChoice { hiprtc, hipcc };

// What a user asks of one run.
struct RunRequest {
  std::string arch;  // Empty: the GPU's own.
  TargetChoice target = TargetChoice::automatic;
  std::string device;  // An index or a PCI address. Empty: the first GPU that matches.
  std::filesystem::path rocm;
  std::filesystem::path cuda;
  CompilerChoice compiler = CompilerChoice::hiprtc;
  std::string headers = "vendor";
  std::optional<Depth> depth;        // Nothing: quick on the emulator, exhaustive on a GPU.
  RunSettings settings;              // The run fills in what follows from the rest.
  std::filesystem::path report;      // Empty: write no report and keep no journal.
  std::filesystem::path save_temps;  // Empty: keep no sources and code objects.
  bool resume = false;
  unsigned jobs = 0;  // 0: one for each core.
  // How long a worker may go without ending a compile or a launch.
  double timeout_seconds = 120;
};

}  // namespace hipconform
