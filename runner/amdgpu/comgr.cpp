#include "runner/amdgpu/comgr.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/target_id.hpp"
#include "runner/amdgpu/kernel_metadata.hpp"

namespace hipconform {
namespace {

template <class Function>
void resolve(Function& function, void* handle, const char* name,
             const std::filesystem::path& library) {
  function = reinterpret_cast<Function>(dlsym(handle, name));
  if (function == nullptr) {
    throw std::runtime_error(fmt::format("{} is not comgr: it lacks {}", library.string(), name));
  }
}

struct Exchange {
  std::string_view code;
  std::string text;
};

std::uint64_t read_code(std::uint64_t from, char* to, std::uint64_t size, void* user) {
  const std::string_view code = static_cast<Exchange*>(user)->code;
  return from < code.size() ? code.copy(to, size, from) : 0;
}

void print_text(const char* text, void* user) { static_cast<Exchange*>(user)->text = text; }

void ignore_branch_target(std::uint64_t, void*) {}

}  // namespace

Comgr::Comgr(const std::filesystem::path& library) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw std::runtime_error(fmt::format("cannot load comgr: {}", dlerror()));
  resolve(isa_count_, handle, "amd_comgr_get_isa_count", library);
  resolve(isa_name_, handle, "amd_comgr_get_isa_name", library);
  resolve(create_disassembly_, handle, "amd_comgr_create_disassembly_info", library);
  resolve(disassemble_, handle, "amd_comgr_disassemble_instruction", library);
  resolve(destroy_disassembly_, handle, "amd_comgr_destroy_disassembly_info", library);
}

std::vector<std::string> Comgr::isa_names() const {
  std::size_t count = 0;
  if (isa_count_(&count) != 0) throw std::runtime_error("comgr cannot list its processors");
  std::vector<std::string> names;
  for (std::size_t index = 0; index < count; ++index) {
    const char* isa = nullptr;
    if (isa_name_(index, &isa) != 0) throw std::runtime_error("comgr cannot list its processors");
    names.emplace_back(isa);
  }
  return names;
}

std::vector<std::string> Comgr::processors() const {
  std::vector<std::string> names;
  for (const std::string& isa : isa_names()) {
    if (auto processor = processor_in(isa)) names.push_back(std::move(*processor));
  }
  return names;
}

Disassembler::Disassembler(const Comgr& comgr, const std::string& arch) : comgr_(comgr) {
  // Feature suffixes do not change an encoding. The triple is the one that this comgr itself gives.
  const std::vector<std::string> names = comgr.isa_names();
  const auto isa = std::ranges::find(names, without_features(arch), processor_in);
  if (isa == names.end() || comgr_.create_disassembly_(isa->c_str(), read_code, print_text,
                                                       ignore_branch_target, &info_) != 0) {
    throw std::runtime_error(fmt::format("this ROCm's comgr cannot disassemble {}", arch));
  }
}

Disassembler::~Disassembler() { comgr_.destroy_disassembly_(info_); }

std::optional<DisassembledInstruction> Disassembler::first_of(std::string_view code) const {
  // No encoding is the start of another. Those over 12 bytes are too rare to look up.
  for (const std::uint32_t bytes : {4U, 8U, 12U}) {
    const auto known = known_.find(std::string(code.substr(0, bytes)));
    if (known != known_.end()) return DisassembledInstruction{known->second, bytes};
  }
  Exchange exchange{code, {}};
  std::uint64_t size = 0;
  if (code.empty() || comgr_.disassemble_(info_, 0, &exchange, &size) != 0) return std::nullopt;
  const std::size_t first = exchange.text.find_first_not_of(" \t");
  if (first == std::string::npos || size == 0) return std::nullopt;
  const std::size_t last = exchange.text.find_last_not_of(" \t\n");
  const std::string text = exchange.text.substr(first, last + 1 - first);
  known_.emplace(code.substr(0, size), text);
  return DisassembledInstruction{text, static_cast<std::uint32_t>(size)};
}

}  // namespace hipconform
