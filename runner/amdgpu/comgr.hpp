#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace hipconform {

// AMD's code object manager, version 2.4 or later, loaded at run time. The library stays loaded
// until the process ends, since the LLVM inside it cannot be unloaded safely.
class Comgr {
 public:
  // Throws std::runtime_error with the cause.
  explicit Comgr(const std::filesystem::path& library);

  // Every processor that this toolchain knows: "gfx90a", "gfx1100", ...
  std::vector<std::string> processors() const;

 private:
  friend class Disassembler;

  std::vector<std::string> isa_names() const;

  using Reader = std::uint64_t (*)(std::uint64_t from, char* to, std::uint64_t size, void* user);
  using Printer = void (*)(const char* text, void* user);
  using Annotator = void (*)(std::uint64_t address, void* user);

  int (*isa_count_)(std::size_t* count) = nullptr;
  int (*isa_name_)(std::size_t index, const char** name) = nullptr;
  int (*create_disassembly_)(const char* isa, Reader, Printer, Annotator,
                             std::uint64_t* info) = nullptr;
  int (*disassemble_)(std::uint64_t info, std::uint64_t address, void* user,
                      std::uint64_t* size) = nullptr;
  int (*destroy_disassembly_)(std::uint64_t info) = nullptr;
};

struct DisassembledInstruction {
  std::string text;  // Without leading or trailing space.
  std::uint32_t size = 0;
};

// Turns machine code into text. One thread may use it at a time.
class Disassembler {
 public:
  // `arch` may carry feature suffixes. Throws std::runtime_error if comgr does not know it.
  Disassembler(const Comgr& comgr, const std::string& arch);
  ~Disassembler();
  Disassembler(const Disassembler&) = delete;
  Disassembler& operator=(const Disassembler&) = delete;

  // The instruction at the start of `code`, or nothing if those bytes are not one.
  std::optional<DisassembledInstruction> first_of(std::string_view code) const;

 private:
  Comgr comgr_;
  std::uint64_t info_ = 0;
  // By encoding. Kernels repeat most of their instructions, and comgr takes microseconds for each.
  mutable std::unordered_map<std::string, std::string> known_;
};

}  // namespace hipconform
