#pragma once

#include "runner/jit/compile_job.hpp"
#include "runner/toolchain/toolchain.hpp"
#include "suites/harness/device/program.hpp"

namespace hipconform {

// What a compiler made of a job, and which files it read.
struct Compiled {
  BuiltProgram program;
  std::vector<std::filesystem::path> files_read;
  bool crashed = false;  // It ran as a program of its own, which made a bad access.
};

// Builds ahead of time, with the toolchain's hipcc, or on NVIDIA with the nvcc that hipcc would
// call. Throws only if the compiler cannot be run or is killed, not if it rejects the source.
Compiled compile_offline(const Toolchain& toolchain, const CompileJob& job);

}  // namespace hipconform
