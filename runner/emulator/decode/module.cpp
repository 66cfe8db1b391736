#include "runner/emulator/decode/module.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <unordered_map>

#include "base/target_id.hpp"
#include "runner/emulator/decode/known_gaps.hpp"
#include "suites/harness/device/device.hpp"

namespace hipconform::emulator {
namespace {

constexpr u64 word_bytes = 4;

template <class Error>
const Step* fail(Wave&, const Step* step) {
  throw Error(step->detail_as<std::string>());
}

template <class Error = std::runtime_error>
void emit_failure(Emitter& out, std::string cause) {
  out.emit(fail<Error>, {.detail = out.keep(std::move(cause))});
}

void translate_or_throw(Emitter& out, std::string_view text) {
  const std::size_t split = text.find(" :: ");
  Instruction instruction(text.substr(0, split));
  if (split != std::string_view::npos) {
    Instruction second(text.substr(split + 4));
    translate_dual(out, instruction, second);
    second.finish();
  } else {
    // The vector unit comes after the two families that override some of its names.
    const auto families = {translate_control, translate_scalar, translate_cross_lane,
                           translate_vector, translate_memory};
    if (std::ranges::none_of(families, [&](auto family) { return family(out, instruction); })) {
      unsupported("instruction", instruction.mnemonic());
    }
  }
  instruction.finish();
}

std::size_t words_of_code(const CodeObject& object) {
  u64 end = 0;
  for (const ElfSymbol& symbol : object.symbols) {
    if (symbol.is_function) end = std::max(end, symbol.address + symbol.size);
  }
  return end / word_bytes + 1;
}

}  // namespace

void translate_line(Emitter& out, Code& code, std::string_view text) {
  const std::size_t first = code.steps.size();
  try {
    translate_or_throw(out, text);
  } catch (const std::runtime_error& error) {
    code.steps.resize(first);
    if (std::optional<std::string> gap = known_gap_in(text)) {
      emit_failure<CannotRun>(out, std::move(*gap));
    } else {
      emit_failure(out, error.what());
    }
  }
}

Translator::Translator(const Comgr& comgr, const std::string& arch)
    : processor(without_features(arch)),
      generation(generation_of(processor)),
      operations(best_simd_level()),
      disassembler(comgr, processor) {}

Module::Module(std::string_view file, const Translator& translator, AddressSpace& memory)
    : object_(read_code_object(file)),
      metadata_(read_metadata(object_.metadata)),
      translator_(translator),
      memory_(memory),
      entries_(words_of_code(object_)) {
  if (metadata_.processor != translator.processor) {
    throw std::runtime_error(fmt::format("the code object is for {}, not {}", metadata_.processor,
                                         translator.processor));
  }
  if (!object_.unresolved.empty()) {
    throw std::runtime_error("cannot load the code object: " + object_.unresolved.front());
  }
  base_ = memory.allocate(object_.image.size());
  std::byte* image = memory.bytes_at(base_, object_.image.size());
  std::memcpy(image, object_.image.data(), object_.image.size());
  for (const ElfRelocation& relocation : object_.relocations) {
    const u64 value = base_ + relocation.target;
    std::memcpy(image + relocation.address, &value, sizeof(value));
  }
}

Module::~Module() { memory_.release(base_); }

u64 Module::address_of_variable(const std::string& name) const {
  const ElfSymbol* symbol = object_.find_symbol(name);
  if (symbol == nullptr || symbol->is_function) {
    throw std::runtime_error(fmt::format("the module has no variable named {}", name));
  }
  return address_of(*symbol);
}

const Step* Module::step_at(u64 address, unsigned lanes) {
  const u64 offset = address - base_;
  if (offset % word_bytes == 0 && offset / word_bytes < entries_.size()) {
    const std::atomic<const Step*>& entry = entries_[offset / word_bytes];
    if (const Step* step = entry) return step;
    const std::scoped_lock lock(translating_);
    const auto function = std::ranges::find_if(object_.symbols, [&](const ElfSymbol& symbol) {
      return symbol.is_function && offset - symbol.address < symbol.size;
    });
    if (entry == nullptr && function != object_.symbols.end()) translate(*function, lanes);
    if (const Step* step = entry) return step;
  }
  throw std::runtime_error(fmt::format("jump to {:#x}, where no instruction starts", address));
}

void Module::translate(const ElfSymbol& function, unsigned lanes) {
  Code& code = functions_.emplace_back();
  Emitter out(translator_.generation, translator_.operations, lanes, code);
  const std::string_view bytes = object_.bytes_of(function);
  const bool is_kernel =
      std::ranges::find(kernels(), function.name, &KernelMetadata::name) != kernels().end();
  const u64 entry = is_kernel ? object_.descriptor_of(function.name).skipped_bytes() : 0;
  std::unordered_map<u64, std::size_t> first_steps;  // By address.
  for (u64 offset = 0; offset + word_bytes <= bytes.size();) {
    const u64 address = base_ + function.address + offset;
    const auto line = translator_.disassembler.first_of(bytes.substr(offset));
    Site site{.next_address = address + (line ? line->size : word_bytes)};
    u32 first_word = 0;
    std::memcpy(&first_word, &bytes[offset], sizeof(first_word));
    site.immediate = static_cast<u16>(first_word);
    const std::string text = line ? line->text : fmt::format(".long {:#010x}", first_word);
    site.description = out.keep(fmt::format("{}+{:#x}: {}", function.name, offset, text))->c_str();
    out.begin(site);
    first_steps.emplace(address, code.steps.size());
    if (offset == entry && is_kernel) out.reserve_constant_rows();
    if (line) {
      translate_line(out, code, line->text);
    } else {
      emit_failure(out, "illegal instruction for " + translator_.processor);
    }
    offset += site.next_address - address;
  }
  out.begin({.description = function.name.c_str()});
  emit_failure(out, "execution left its function");

  for (const Emitter::Branch& branch : out.branches()) {
    const auto target = first_steps.find(branch.target);
    code.steps[branch.step].detail =
        target == first_steps.end() ? &code.steps.back() : &code.steps[target->second];
  }
  for (const auto& [address, step] : first_steps) {
    entries_[(address - base_) / word_bytes] = &code.steps[step];
  }
}

}  // namespace hipconform::emulator
