#pragma once

#include "base/library.hpp"
#include "runner/jit/compile_job.hpp"
#include "runner/toolchain/toolchain.hpp"
#include "suites/harness/device/program.hpp"

namespace hipconform {

// hipRTC or NVRTC, which have one interface. Only a worker may make one: a compiler can crash, and
// hipRTC holds a single lock for the whole process.
class Compiler {
 public:
  explicit Compiler(const Toolchain& toolchain);

  // Throws only if the compiler itself fails, not if it rejects the source.
  BuiltProgram compile(const CompileJob& job) const;

  const SharedLibrary& library() const { return library_; }

 private:
  template <class Function>
  Function* entry(const std::string& name) const {
    return library_.require<Function>(prefix_ + name);
  }
  // `product` names what to fetch: "Code" or "Bitcode"; "CUBIN" or "LTOIR".
  BuiltProgram build(const CompileJob& job, const std::string& product) const;
  BuiltProgram build_and_link(CompileJob job) const;
  std::string fetch(void* program, const std::string& what) const;

  Toolchain toolchain_;
  std::string prefix_;
  std::string code_name_;
  SharedLibrary library_;
};

}  // namespace hipconform
