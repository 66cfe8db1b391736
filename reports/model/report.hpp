#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/depth.hpp"
#include "reports/model/check_result.hpp"

namespace hipconform {

enum class TargetKind { gpu, emulator };

enum class Profile { portable, hip };

struct TargetIdentity {
  TargetKind kind = TargetKind::emulator;
  std::string arch;  // "gfx1100", "gfx90a:sramecc+:xnack-", "sm_90"
  std::string device_name;
  std::string pci_address;
  std::string driver;
  std::string runtime;
  // A GPU was asked for and an emulator took its place, so the run cannot exit with 0.
  bool fallback = false;
  std::string uuid;  // As the vendor's tools print it. Empty if the device has none.
  // Only after a screening: the id of each compute unit, and the number of lanes in a wave.
  std::vector<unsigned> units;
  unsigned wave_size = 0;

  // The GPU's runtime reported this device, but no hardware is behind it.
  bool is_virtual_gpu() const { return kind == TargetKind::emulator && !runtime.empty(); }

  bool operator==(const TargetIdentity&) const = default;
};

struct ToolchainIdentity {
  std::string name;      // "rocm" or "cuda"
  std::string version;   // HIP's, such as "6.3.42134", or NVRTC's, such as "13.0"
  std::string compiler;  // As the compiler names itself.
  std::string path;
  std::string sha256;  // Of the compiler's library.
  // The path of hipcc or nvcc, if that built the kernels in place of the library.
  std::string offline_compiler;

  bool operator==(const ToolchainIdentity&) const = default;
};

// What libamdhip64's amd_dbgapi_get_* functions say of it. A packager may leave any of these empty.
struct RuntimeBuild {
  std::string name;
  std::string git_hash;
  std::uint64_t id = 0;

  bool operator==(const RuntimeBuild&) const = default;
};

// One header, and which copy of it was compiled.
struct HeaderIdentity {
  std::string name;
  std::string copy;  // "built-in", "reference", or the file's path
  std::string sha256;

  bool operator==(const HeaderIdentity&) const = default;
};

struct Environment {
  TargetIdentity target;
  ToolchainIdentity toolchain;
  std::string header_set;  // "vendor", "reference", or the folder given to --headers
  std::vector<HeaderIdentity> headers;
  std::vector<std::string> compile_options;      // All that every compile gets.
  std::map<std::string, std::string> variables;  // Those set that can alter a result.
  std::string host_cpu;
  std::optional<RuntimeBuild> runtime_build;  // If the toolchain has a libamdhip64.
  FileDigests libraries;    // By name: those that the compiler and the device's runtime loaded.
  FileDigests files;        // By path: those that the compiler read to build the header set.
  std::string fingerprint;  // See fingerprint_of(). These three are empty in a report of 0.1.
  std::string host_name;

  bool operator==(const Environment&) const = default;
};

// What the user asked for.
struct RunSettings {
  Depth depth = Depth::quick;
  Profile profile = Profile::portable;
  std::uint64_t seed = 1;
  std::vector<std::string> filters;
  std::vector<std::string> options;  // From --option.
  bool readback = false;
  bool caches = true;
  bool compile_only = false;
  Slice shard;
  // Of the ids of all checks that the filters select, over all shards.
  std::string selection_sha256;
  std::uint64_t selected = 0;
  bool screen = false;                 // Every compute unit runs every case.
  std::uint64_t duration_seconds = 0;  // Of a burn-in. With 0, a screening has one round.
  // By the name of each Relaxation that the rules followed, the option that caused it.
  std::map<std::string, std::string> relaxations;
  FileDigests user_files;  // Those that --checks names, and their sources.
  std::vector<std::string> excludes;

  bool operator==(const RunSettings&) const = default;
};

struct Report {
  std::string tool_version;
  std::string tool_build;  // The executable's build id.
  std::string started;     // UTC, ISO 8601
  Environment environment;
  RunSettings settings;
  bool interrupted = false;  // The checks that did not finish are then listed as errors.
  // By phase, summed over the device workers. "total" is the wall-clock time.
  std::map<std::string, double> seconds;
  std::vector<CheckResult> checks;

  bool operator==(const Report&) const = default;
};

}  // namespace hipconform
