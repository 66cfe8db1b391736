#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <string>
#include <vector>

#include "runner/amdgpu/code_object.hpp"
#include "runner/amdgpu/comgr.hpp"
#include "runner/amdgpu/kernel_metadata.hpp"
#include "runner/emulator/decode/emitter.hpp"
#include "runner/emulator/memory/address_space.hpp"

namespace hipconform::emulator {

// What translation needs. It must outlive every module.
struct Translator {
  // `arch` may carry feature suffixes. Throws std::runtime_error if the processor is not emulated,
  // or `comgr` does not know it.
  Translator(const Comgr& comgr, const std::string& arch);

  std::string processor;
  const Generation& generation;
  Operations operations;
  Disassembler disassembler;
};

// A code object in device memory. Each function is translated when it is first reached.
class Module {
 public:
  // Throws std::runtime_error if the file is malformed or is for another processor.
  Module(std::string_view file, const Translator& translator, AddressSpace& memory);
  ~Module();
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  const std::vector<KernelMetadata>& kernels() const { return metadata_.kernels; }
  const std::vector<ElfSymbol>& symbols() const { return object_.symbols; }
  u64 address_of(const ElfSymbol& symbol) const { return base_ + symbol.address; }
  u64 address_of_variable(const std::string& name) const;

  // The first step of the instruction at `address`. Any thread may call this.
  const Step* step_at(u64 address, unsigned lanes);

 private:
  void translate(const ElfSymbol& function, unsigned lanes);

  CodeObject object_;
  ModuleMetadata metadata_;
  const Translator& translator_;
  AddressSpace& memory_;
  u64 base_ = 0;

  std::mutex translating_;
  std::deque<Code> functions_;
  std::vector<std::atomic<const Step*>> entries_;  // One for each word of the image's code.
};

// Appends the steps of one line of assembly. If the emulator does not support it, they throw when
// they run, so that code which is never reached does no harm.
void translate_line(Emitter& out, Code& code, std::string_view text);

}  // namespace hipconform::emulator
