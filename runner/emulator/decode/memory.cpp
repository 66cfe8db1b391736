// Loads, stores, atomics and cache maintenance.

#include <algorithm>
#include <cstring>
#include <string>

#include "runner/emulator/decode/atomics.hpp"
#include "runner/emulator/decode/emitter.hpp"
#include "runner/emulator/memory/address_space.hpp"
#include "runner/emulator/memory/weak_memory.hpp"

namespace hipconform::emulator {
namespace {

using Kind = Access::Kind;
using Space = Access::Space;

struct DataType {
  std::string_view names;
  unsigned bytes;
  bool is_signed = false;
};

constexpr auto data_types = std::to_array<DataType>({
    {"dword b32", 4},
    {"dwordx2 b64", 8},
    {"dwordx3 b96", 12},
    {"dwordx4 b128", 16},
    {"dwordx8 b256", 32},
    {"dwordx16 b512", 64},
    {"ubyte byte u8 b8", 1},
    {"sbyte i8", 1, true},
    {"ushort short u16 b16", 2},
    {"sshort i16", 2, true},
});

// Reads "ushort", "short_d16_hi", "d16_hi_b16" and the like.
bool read_data_type(std::string_view name, Access& access) {
  if (consume_prefix(name, "d16_hi_") || consume_suffix(name, "_d16_hi")) {
    access.part = Access::Part::high_half;
  } else if (consume_prefix(name, "d16_") || consume_suffix(name, "_d16")) {
    access.part = Access::Part::low_half;
  }
  const DataType* type = find_named(data_types, name);
  if (type == nullptr || type->bytes > sizeof(LaneData)) return false;
  access.bytes = type->bytes;
  access.extends_sign = type->is_signed;
  return true;
}

unsigned take_cache_policy(const Emitter& out, Instruction& instruction) {
  instruction.take_text("th");  // How long to keep a line, which correctness never depends on.
  unsigned levels_passed = 0;
  for (const CachePolicy& policy : out.generation().cache_policies) {
    if (instruction.take_flag(policy.modifier)) levels_passed += policy.levels_passed;
  }
  return levels_passed;
}

void emit_access(Emitter& out, const Access& access) {
  out.emit(access_memory, {.detail = out.keep(access)});
}

void take_result(Instruction& instruction, Access& access) {
  access.has_result = true;
  access.result = vector_register(instruction.take_operand(), access.words());
}

void take_vector_address(Instruction& instruction, Access& access) {
  const Operand address = instruction.take_operand();
  if (address.is(Operand::Kind::none)) return;
  access.vector_words = std::min<unsigned>(address.count, 2);
  access.vector_address = vector_register(address, access.vector_words);
}

void take_scalar_address(Instruction& instruction, Access& access, unsigned words) {
  const Operand address = instruction.take_operand();
  const ScalarSource source = scalar_source(address, words);
  if (source.constant != 0) unsupported("operand", address.text);
  access.scalar_address = source.index;
  access.scalar_words = words;
}

// Scalar loads have the address in a, an offset in b and k0, and their size in k1.
template <bool IsSigned>
const Step* load_scalars(Wave& wave, const Step* step) {
  const u64 address = wave.pair(step->a) + wave.scalars[step->b] + step->k0;
  const u64 bytes = step->k1;
  u32* result = &wave.scalars[step->d];
  if (bytes >= 4) {
    const std::byte* from = wave.memory->bytes_to_load(address & ~u64{3}, bytes);
    for (u64 word = 0; word < bytes / 4; ++word) {
      result[word] = __atomic_load_n(reinterpret_cast<const u32*>(from) + word, __ATOMIC_RELAXED);
    }
    return wave.proceed(step);
  }
  *result = 0;
  std::memcpy(result, wave.memory->bytes_to_load(address, bytes), bytes);
  if (IsSigned)
    *result = static_cast<u32>(sign_extended(*result, static_cast<unsigned>(8 * bytes)));
  return step + 1;
}

bool translate_scalar_load(Emitter& out, Instruction& instruction, std::string_view name) {
  const DataType* type = find_named(data_types, name);
  if (type == nullptr) return false;
  const u16 result = scalar_result(instruction.take_operand(), (type->bytes + 3) / 4);
  const u16 base = scalar_source(instruction.take_operand(), 2).index;
  const ScalarSource offset = scalar_source(instruction.take_operand());
  const i64 constant =
      sign_extended(offset.constant, 32) + instruction.take_number("offset").value_or(0);
  take_cache_policy(out, instruction);
  out.emit(type->is_signed ? load_scalars<true> : load_scalars<false>,
           {.d = result,
            .a = base,
            .b = offset.index,
            .k0 = static_cast<u64>(constant),
            .k1 = type->bytes});
  return true;
}

// A compare-and-swap has its operand and then the expected value in one run of registers.
void take_data(Instruction& instruction, Access& access, bool compares) {
  access.data = vector_register(instruction.take_operand(), access.words() * (compares ? 2 : 1));
  access.expected = static_cast<u16>(access.data + (compares ? access.words() : 0));
}

bool read_kind(std::string_view name, Access& access, bool& compares) {
  if (consume_prefix(name, "atomic_")) {
    const auto atomic = find_atomic(name);
    if (!atomic) return false;
    access.kind = Kind::atomic;
    access.bytes = atomic->bytes;
    access.function = atomic->function;
    compares = atomic->compares;
    return true;
  }
  access.kind = name.starts_with("store_") ? Kind::store : Kind::load;
  return (consume_prefix(name, "load_") || consume_prefix(name, "store_")) &&
         read_data_type(name, access);
}

void take_flat_operands(Instruction& instruction, Access& access, bool compares) {
  const std::size_t address_operands = access.space == Space::flat ? 1 : 2;
  const bool returns = instruction.operands_left() == address_operands + 2;
  if (access.kind == Kind::load || returns) take_result(instruction, access);
  take_vector_address(instruction, access);
  if (access.kind != Kind::load) take_data(instruction, access, compares);
  if (address_operands == 2) {
    take_scalar_address(instruction, access, access.space == Space::global ? 2 : 1);
  }
}

void take_buffer_operands(Instruction& instruction, Access& access) {
  if (access.kind == Kind::atomic) unsupported("instruction", instruction.mnemonic());
  if (access.kind == Kind::load) take_result(instruction, access);
  if (access.kind == Kind::store) take_data(instruction, access, false);
  take_vector_address(instruction, access);
  access.resource = scalar_result(instruction.take_operand(), 4);
  take_scalar_address(instruction, access, 1);
  instruction.take_flag("offen");
}

bool translate_vector_access(Emitter& out, Instruction& instruction, std::string_view name,
                             Space space) {
  Access access{.space = space};
  bool compares = false;
  if (!read_kind(name, access, compares)) return false;
  if (space == Space::scratch_buffer) {
    take_buffer_operands(instruction, access);
  } else {
    take_flat_operands(instruction, access, compares);
  }
  access.offset = instruction.take_number("offset").value_or(0);
  access.levels_passed = take_cache_policy(out, instruction);
  emit_access(out, access);
  return true;
}

// Two accesses of one size, whose offsets count in units of `stride` times that size.
void translate_shared_pair(Emitter& out, Instruction& instruction, Access access, i64 stride) {
  if (access.kind == Kind::load) {
    access.has_result = true;
    access.result = vector_register(instruction.take_operand(), 2 * access.words());
  }
  take_vector_address(instruction, access);
  const u16 address = out.temporary();  // The first result may overwrite the original.
  out.emit("move", {.d = address, .a = access.vector_address});
  access.vector_address = address;
  for (const std::string_view offset : {"offset0", "offset1"}) {
    if (access.kind == Kind::store) take_data(instruction, access, false);
    access.offset = instruction.take_number(offset).value_or(0) * stride * access.bytes;
    emit_access(out, access);
    access.result = static_cast<u16>(access.result + access.words());
  }
}

bool translate_shared_transfer(Emitter& out, Instruction& instruction, std::string_view name,
                               Kind kind) {
  Access access{.kind = kind, .space = Space::shared};
  const bool is_strided = consume_prefix(name, "2st64") || consume_prefix(name, "_2addr_stride64");
  const bool is_pair = is_strided || consume_prefix(name, "2") || consume_prefix(name, "_2addr");
  if (!consume_prefix(name, "_") || !read_data_type(name, access)) return false;
  if (is_pair) {
    translate_shared_pair(out, instruction, access, is_strided ? 64 : 1);
    return true;
  }
  if (kind == Kind::load) take_result(instruction, access);
  take_vector_address(instruction, access);
  if (kind == Kind::store) take_data(instruction, access, false);
  access.offset = instruction.take_number("offset").value_or(0);
  emit_access(out, access);
  return true;
}

bool translate_shared_atomic(Emitter& out, Instruction& instruction, std::string name) {
  const std::size_t marker = name.find("_rtn");
  if (marker != std::string::npos) name.erase(marker, 4);
  const auto atomic = find_atomic(name);
  if (!atomic) return false;
  Access access{.kind = Kind::atomic, .space = Space::shared, .bytes = atomic->bytes};
  access.function = atomic->function;
  if (marker != std::string::npos) take_result(instruction, access);
  take_vector_address(instruction, access);
  take_data(instruction, access, false);
  if (atomic->compares)
    access.expected = vector_register(instruction.take_operand(), access.words());
  // The operands changed places when the name changed to "cmpstore".
  if (name.starts_with("cmpst_")) std::swap(access.data, access.expected);
  access.offset = instruction.take_number("offset").value_or(0);
  emit_access(out, access);
  return true;
}

bool translate_shared(Emitter& out, Instruction& instruction, std::string_view name) {
  if (translate_shared_atomic(out, instruction, std::string(name))) return true;
  if (consume_prefix(name, "read") || consume_prefix(name, "load")) {
    return translate_shared_transfer(out, instruction, name, Kind::load);
  }
  return (consume_prefix(name, "write") || consume_prefix(name, "store")) &&
         translate_shared_transfer(out, instruction, name, Kind::store);
}

const Step* control_caches(Wave& wave, const Step* step) {
  if (wave.weak_memory != nullptr) wave.weak_memory->control(wave, step->detail_as<CacheControl>());
  return step + 1;
}

}  // namespace

bool translate_memory(Emitter& out, Instruction& instruction) {
  for (const CacheControl& control : out.generation().cache_controls) {
    if (control.text != instruction.text()) continue;
    instruction.take_everything();
    out.emit(control_caches, {.detail = &control});
    return true;
  }
  std::string_view name = instruction.mnemonic();
  if (consume_prefix(name, "s_load_")) return translate_scalar_load(out, instruction, name);
  if (consume_prefix(name, "ds_")) return translate_shared(out, instruction, name);
  constexpr auto spaces = std::to_array<std::pair<std::string_view, Space>>({
      {"global_", Space::global},
      {"flat_", Space::flat},
      {"scratch_", Space::scratch},
      {"buffer_", Space::scratch_buffer},
  });
  for (const auto& [prefix, space] : spaces) {
    if (consume_prefix(name, prefix)) return translate_vector_access(out, instruction, name, space);
  }
  return false;
}

}  // namespace hipconform::emulator
