#pragma once

#include "runner/gpu/gpu_runtime.hpp"
#include "runner/jit/build_queue.hpp"
#include "runner/jit/compile_job.hpp"
#include "runner/jit/identify.hpp"
#include "runner/worker/message.hpp"

namespace hipconform {

// A worker finds its socket here.
inline constexpr int worker_socket = 3;

inline constexpr std::uint64_t largest_code_object = std::uint64_t{1} << 30;

// The first field of a request. Beside each: its other fields, and those of its `done` reply.
enum class Request : std::uint8_t {
  list_devices,  // vendor, runtime library -> GpuInfo...
  identify,      // Toolchain -> ToolchainFacts
  compile,       // Toolchain, CompileJob -> built, log, code object
  open,          // Assignment ->
  run_canary,    // its code object's path -> the compiler's name
  execute,       // id, Slice, BuildOutcome... -> CheckResult, damaged entries, (phase, seconds)...
};

// The first field of a reply.
enum class Reply : std::uint8_t {
  done,
  failed,  // the cause; the worker then ends
  alive,   // the share of the request that is done
};

// What a worker needs in order to run checks.
struct Assignment {
  Toolchain toolchain;
  Platform platform;
  int device_index = 0;
  unsigned threads = 1;
  std::filesystem::path cache_folder;
};

void put(Message& message, const Toolchain& toolchain);
void put(Message& message, const ToolchainFacts& facts);
void put(Message& message, const GpuInfo& gpu);
void put(Message& message, const CompileJob& job);
void put(Message& message, const BuildOutcome& outcome);
void put(Message& message, const Assignment& assignment);

Toolchain take_toolchain(Message& message);
ToolchainFacts take_toolchain_facts(Message& message);
GpuInfo take_gpu(Message& message);
CompileJob take_compile_job(Message& message);
BuildOutcome take_build_outcome(Message& message);
Assignment take_assignment(Message& message);

template <class... Parts>
Message request(Request kind, const Parts&... parts) {
  Message message = Message::of(kind);
  (put(message, parts), ...);
  return message;
}

}  // namespace hipconform
