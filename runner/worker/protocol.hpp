#pragma once

// What the supervisor and a worker send each other. A message is its length and then CBOR.

#include <optional>
#include <string>
#include <variant>

#include "runner/amdgpu/disassembly.hpp"
#include "runner/gpu/gpu_runtime.hpp"
#include "runner/jit/build_queue.hpp"
#include "runner/jit/compile_job.hpp"
#include "runner/jit/identify.hpp"
#include "runner/jit/offline_compiler.hpp"
#include "suites/harness/catalogue.hpp"

namespace hipconform {

// A worker finds its socket here.
inline constexpr int worker_socket = 3;

inline constexpr std::uint64_t max_code_object_bytes = std::uint64_t{1} << 30;

// What a worker needs in order to run checks.
struct WorkerConfig {
  Toolchain toolchain;
  Platform platform;
  int device_index = 0;
  unsigned threads = 1;
  std::filesystem::path cache_folder;
  std::vector<ChecksFile> checks_files;
};

// Each request names the reply that it gets if all goes well.

// Gets DeviceList.
struct ListDevices {
  Vendor vendor = Vendor::amd;
  std::filesystem::path runtime;
};

// Gets ToolchainInfo.
struct Identify {
  Toolchain toolchain;
};

// Gets Compiled.
struct Compile {
  Toolchain toolchain;
  CompileJob job;
};

// Gets Disassembled.
struct Disassemble {
  Toolchain toolchain;
  std::string arch;
  std::filesystem::path code_object;
  std::string kernel;
};

// Gets DeviceOpened.
struct OpenDevice {
  WorkerConfig config;
};

// Gets CanaryPassed.
struct RunCanary {
  std::filesystem::path code_object;
};

// Gets Executed, or first ProgramsWanted.
struct Execute {
  std::string id;
  Slice slice;
  std::vector<BuildOutcome> programs;
  // To run the check on every compute unit, with screening programs. Rounds count from 0.
  std::optional<std::uint64_t> screening_round;
};

// Answers ProgramsWanted, and gets what Execute does.
struct ProgramsBuilt {
  std::vector<BuildOutcome> programs;
};

using Request = std::variant<ListDevices, Identify, Compile, OpenDevice, RunCanary, Execute,
                             ProgramsBuilt, Disassemble>;

struct DeviceList {
  std::vector<GpuInfo> gpus;
};

struct Disassembled {
  std::vector<ListedInstruction> instructions;
};

struct DeviceOpened {};

struct CanaryPassed {
  std::string compiler;                          // As the compiler names itself.
  std::vector<std::filesystem::path> libraries;  // All that the worker then has loaded.
};

struct Executed {
  CheckResult result;
  unsigned damaged_cache_entries = 0;
  std::map<std::string, double> seconds;  // By phase.
  std::vector<unsigned> units;            // Their ids, once the worker has screened a check.
  bool left_process_fresh = false;
};

// The running check waits until these are built.
struct ProgramsWanted {
  std::vector<Program> programs;
};

// The request is still under way.
struct Heartbeat {
  double share_done = 0;
};

// The request could not be served, and the worker now exits.
struct Failure {
  std::string cause;
};

using Reply = std::variant<Failure, Heartbeat, DeviceList, ToolchainInfo, Compiled, DeviceOpened,
                           CanaryPassed, Executed, ProgramsWanted, Disassembled>;

std::string encode_message(const Request& request);
std::string encode_message(const Reply& reply);

// These take one message off the front of `stream`, if all of it is there.
std::optional<Request> take_request(std::string& stream);
std::optional<Reply> take_reply(std::string& stream);

}  // namespace hipconform
