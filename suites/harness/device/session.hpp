#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "suites/harness/device/device.hpp"
#include "suites/harness/device/platform.hpp"
#include "suites/harness/device/program.hpp"

namespace hipconform {

// What a check runs with. It lives in a worker process, so a crash or a hang costs one check.
// The worker counts as hung if it goes for --timeout seconds without ending a launch.
class Session {
 public:
  virtual ~Session() = default;

  virtual const Platform& platform() const = 0;
  virtual Device& device() = 0;

  // `index` counts the check's own programs.
  virtual const BuiltProgram& program(std::size_t index) const = 0;
  // Has more programs built, as the check's own were, and gives the index of the first. The others
  // follow it. Any of them may fail to build.
  virtual std::size_t build(const std::vector<Program>& programs) = 0;
  virtual ModuleHandle module(std::size_t index) = 0;
  KernelHandle kernel(const std::string& name, std::size_t index = 0) {
    return device().find_kernel(module(index), name);
  }

  // A kernel's machine code as text, one instruction an element. For AMD targets.
  virtual std::vector<std::string> disassemble(const std::string& kernel, std::size_t index) = 0;

  // Whether a kernel was built so that the waves of a block may run on more than one compute unit:
  // in WGP mode on RDNA, or with tgsplit on CDNA. For AMD targets.
  virtual bool splits_blocks(const std::string& kernel, std::size_t index) = 0;

  // An export of the platform's runtime library (libamdhip64 or libcuda), or null.
  virtual void* runtime_symbol(const std::string& name) = 0;

  // A check that needs a fresh process calls this if it gave up before it changed that process.
  // The worker can then run other checks, which saves opening the device again.
  virtual void leave_process_fresh() {}
};

}  // namespace hipconform
