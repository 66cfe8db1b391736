// Instructions that move values between lanes, or choose a register at run time.

#include <optional>
#include <stdexcept>

#include "runner/emulator/decode/vector_operands.hpp"

namespace hipconform::emulator {
namespace {

constexpr unsigned no_lane = max_lanes;

bool is_in(u64 mask, unsigned lane) { return lane < max_lanes && (mask >> lane & 1) != 0; }
u32 first_scalar(const Wave& wave, const Step& step) {
  return wave.scalars[step.a] | static_cast<u32>(step.k0);
}
u32 second_scalar(const Wave& wave, const Step& step) {
  return wave.scalars[step.b] | static_cast<u32>(step.k1);
}

const Step* read_lane(Wave& wave, const Step* step) {
  wave.scalars[step->d] = wave.rows[step->a][second_scalar(wave, *step) & (wave.lanes - 1)];
  return wave.proceed(step);
}

const Step* read_first_lane(Wave& wave, const Step* step) {
  wave.scalars[step->d] = wave.rows[step->a][std::countr_zero(wave.exec()) % max_lanes];
  return step + 1;
}

const Step* write_lane(Wave& wave, const Step* step) {
  wave.rows[step->d][second_scalar(wave, *step) & (wave.lanes - 1)] = first_scalar(wave, *step);
  return wave.proceed(step);
}

// How a lane reads another.
struct Routing {
  std::array<u8, max_lanes> source{};
  u64 writable = ~u64{0};
  bool reads_inactive = false;
  bool zero_if_missing = false;  // Otherwise a lane whose source is missing is not written.
};

// Returns the lanes that were written.
u64 route(Wave& wave, u16 to, u16 from, const Routing& routing) {
  const Row values = wave.rows[from];
  const u64 readable = routing.reads_inactive ? low_bits(wave.lanes) : wave.exec();
  u64 written = 0;
  for (const unsigned lane : LanesOf(wave.exec() & routing.writable)) {
    const bool is_there = is_in(readable, routing.source[lane]);
    if (!is_there && !routing.zero_if_missing) continue;
    wave.rows[to][lane] = is_there ? values[routing.source[lane]] : 0;
    written |= u64{1} << lane;
  }
  return written;
}

template <class Source>
Routing routed(Routing routing, Source source) {
  for (unsigned lane = 0; lane < max_lanes; ++lane)
    routing.source[lane] = static_cast<u8>(source(lane));
  return routing;
}

const Step* fixed_route(Wave& wave, const Step* step) {
  route(wave, step->d, step->a, step->detail_as<Routing>());
  return step + 1;
}

const Step* dpp(Wave& wave, const Step* step) {
  wave.set_pair(scalar::saved_exec, wave.pair(scalar::exec));
  wave.set_mask(scalar::exec, route(wave, step->d, step->a, step->detail_as<Routing>()));
  return step + 1;
}

// The two scalars hold a 4-bit selector for each lane of a row. The routing names the row to read.
const Step* permute_rows(Wave& wave, const Step* step) {
  const u64 selectors = first_scalar(wave, *step) | u64{second_scalar(wave, *step)} << 32;
  const auto& rows = step->detail_as<Routing>();
  route(wave, step->d, step->c, routed(rows, [&](unsigned lane) {
          return rows.source[lane] + bit_field(selectors, lane % 16 * 4, 4);
        }));
  return step + 1;
}

// a holds byte addresses, to which k0 is added; k1 is the number of lanes in reach.
unsigned addressed_lane(const Wave& wave, const Step& step, unsigned lane) {
  return static_cast<unsigned>(lane - lane % step.k1 +
                               (wave.rows[step.a][lane] + step.k0) / 4 % step.k1);
}

const Step* gather(Wave& wave, const Step* step) {
  route(wave, step->d, step->b, routed({.zero_if_missing = true}, [&](unsigned lane) {
          return addressed_lane(wave, *step, lane);
        }));
  return step + 1;
}

// Where several lanes write to one, the highest wins.
const Step* scatter(Wave& wave, const Step* step) {
  Row received{};
  for (const unsigned lane : LanesOf(wave.exec())) {
    received[addressed_lane(wave, *step, lane)] = wave.rows[step->b][lane];
  }
  for (const unsigned lane : LanesOf(wave.exec())) wave.rows[step->d][lane] = received[lane];
  return step + 1;
}

// Adds M0 to the number of the destination's register, or of the source's.
template <bool IsVector, bool IndexesResult>
const Step* move_relative(Wave& wave, const Step* step) {
  const u64 to = u64{step->d} + (IndexesResult ? wave.scalars[scalar::m0] : 0);
  const u64 from = u64{step->a} + (IndexesResult ? 0 : wave.scalars[scalar::m0]);
  if ((IndexesResult ? to : from) >= (IsVector ? row::agpr0 : scalar::vcc)) {
    throw std::runtime_error("a register index is out of range");
  }
  if constexpr (IsVector) {
    for (const unsigned lane : LanesOf(wave.exec())) wave.rows[to][lane] = wave.rows[from][lane];
  } else {
    wave.scalars[to] = wave.scalars[from] | static_cast<u32>(step->k0);
  }
  return step + 1;
}

constexpr unsigned row_start(unsigned lane) { return lane & ~15U; }
constexpr unsigned within_row(unsigned lane, unsigned place) {
  return place < 16 ? row_start(lane) + place : no_lane;
}

struct DppControl {
  std::string_view name;
  unsigned (*source)(unsigned lane, unsigned amount);
};

// clang-format off
constexpr auto dpp_controls = std::to_array<DppControl>({
    {"row_shl", [](unsigned lane, unsigned n) { return within_row(lane, lane % 16 + n); }},
    {"row_shr", [](unsigned lane, unsigned n) { return within_row(lane, lane % 16 - n); }},
    {"row_ror", [](unsigned lane, unsigned n) { return within_row(lane, (lane - n) % 16); }},
    {"row_share", [](unsigned lane, unsigned n) { return within_row(lane, n); }},
    {"row_newbcast", [](unsigned lane, unsigned n) { return within_row(lane, n); }},
    {"row_xmask", [](unsigned lane, unsigned n) { return lane ^ n; }},
    {"row_mirror", [](unsigned lane, unsigned) { return lane ^ 15; }},
    {"row_half_mirror", [](unsigned lane, unsigned) { return lane ^ 7; }},
    {"row_bcast", [](unsigned lane, unsigned n) { return lane > n ? (lane & ~n) - 1 : no_lane; }},
    {"wave_shl", [](unsigned lane, unsigned) { return lane + 1; }},
    {"wave_shr", [](unsigned lane, unsigned) { return lane > 0 ? lane - 1 : no_lane; }},
    {"wave_rol", [](unsigned lane, unsigned) { return (lane + 1) % max_lanes; }},
    {"wave_ror", [](unsigned lane, unsigned) { return (lane - 1) % max_lanes; }},
});
// clang-format on

Routing take_dpp_routing(Instruction& instruction, Routing routing) {
  for (const std::string_view name : {"quad_perm", "dpp8"}) {
    const auto places = instruction.take_list(name);
    if (!places || places->empty()) continue;
    if (name == "dpp8") routing.zero_if_missing = true;
    const std::size_t size = places->size();
    return routed(routing,
                  [&](unsigned lane) { return lane - lane % size + (*places)[lane % size]; });
  }
  for (const DppControl& control : dpp_controls) {
    const auto amount =
        instruction.take_flag(control.name) ? 0 : instruction.take_number(control.name);
    if (!amount) continue;
    return routed(routing, [&](unsigned lane) {
      return control.source(lane, static_cast<unsigned>(*amount));
    });
  }
  unsupported("DPP control in", instruction.mnemonic());
}

void translate_read_lane(Emitter& out, Instruction& instruction) {
  const u16 result = scalar_result(instruction.take_operand());
  const u16 source = vector_register(instruction.take_operand());
  if (instruction.mnemonic() == "v_readfirstlane_b32") {
    out.emit(read_first_lane, {.d = result, .a = source});
  } else {
    emit_read_lane(out, result, source, scalar_source(instruction.take_operand()));
  }
}

void take_two_scalars(Instruction& instruction, Step& step) {
  const ScalarSource first = scalar_source(instruction.take_operand());
  const ScalarSource second = scalar_source(instruction.take_operand());
  step.a = first.index;
  step.b = second.index;
  step.k0 = first.constant;
  step.k1 = second.constant;
}

void translate_write_lane(Emitter& out, Instruction& instruction) {
  Step step{.d = vector_register(instruction.take_operand())};
  take_two_scalars(instruction, step);
  out.emit(write_lane, step);
}

template <unsigned RowFlip>
void translate_permute_rows(Emitter& out, Instruction& instruction) {
  Step step{.d = vector_register(instruction.take_operand())};
  step.c = vector_register(instruction.take_operand());
  take_two_scalars(instruction, step);
  const u32 options = instruction.take_bits("op_sel").value_or(0);
  const Routing routing{.reads_inactive = (options & 1) != 0,
                        .zero_if_missing = (options & 2) != 0};
  step.detail = out.keep(routed(routing, [](unsigned lane) { return row_start(lane) ^ RowFlip; }));
  out.emit(permute_rows, step);
}

void emit_fixed_route(Emitter& out, Instruction& instruction, const Routing& routing) {
  const u16 result = vector_register(instruction.take_operand());
  const u16 source = vector_register(instruction.take_operand());
  out.emit(fixed_route, {.d = result, .a = source, .detail = out.keep(routing)});
}

// In wave32 no lane has a partner, and so none is written.
void translate_swap_halves(Emitter& out, Instruction& instruction) {
  emit_fixed_route(out, instruction,
                   routed({.reads_inactive = true}, [](unsigned lane) { return lane ^ 32; }));
}

void translate_swizzle(Emitter& out, Instruction& instruction) {
  const u16 pattern = out.site().immediate;
  const std::string_view text = instruction.take_text("offset").value_or("");
  if (pattern >= 0xc000) unsupported("swizzle", text);
  const auto source = [&](unsigned lane) {
    if (pattern >= 0x8000) return (lane & ~3U) + bit_field(pattern, lane % 4 * 2, 2);
    const u32 kept = lane & (32 | bit_field(pattern, 0, 5));
    return (kept | bit_field(pattern, 5, 5)) ^ bit_field(pattern, 10, 5);
  };
  emit_fixed_route(out, instruction, routed({.zero_if_missing = true}, source));
}

template <Handler Run>
void translate_permute(Emitter& out, Instruction& instruction) {
  out.emit(Run, {.d = vector_register(instruction.take_operand()),
                 .a = vector_register(instruction.take_operand()),
                 .b = vector_register(instruction.take_operand()),
                 .k0 = static_cast<u64>(instruction.take_number("offset").value_or(0)),
                 .k1 = std::min(out.lanes(), out.generation().permute_span)});
}

template <bool IndexesResult>
void translate_relative_vector(Emitter& out, Instruction& instruction) {
  const u16 result = vector_register(instruction.take_operand());
  const Operand source = instruction.take_operand();
  out.emit(
      move_relative<true, IndexesResult>,
      {.d = result, .a = IndexesResult ? emit_source(out, {source}) : vector_register(source)});
}

template <bool IndexesResult>
void translate_relative_scalar(Emitter& out, Instruction& instruction) {
  const u16 result = scalar_result(instruction.take_operand());
  const ScalarSource source = scalar_source(instruction.take_operand());
  out.emit(move_relative<false, IndexesResult>,
           {.d = result, .a = source.index, .k0 = source.constant});
}

void start_indexing(Emitter& out, Instruction& instruction) {
  const std::string_view operands = instruction.take_text("gpr_idx").value_or("");
  if (operands != "SRC0" && operands != "DST") unsupported("indexing of", operands);
  emit_scalar_move(out, scalar::m0, scalar_source(instruction.take_operand()), 1);
  out.set_indexing(operands == "DST" ? Indexing::result : Indexing::source);
}

void stop_indexing(Emitter& out, Instruction&) { out.set_indexing(Indexing::off); }

void translate_indexed(Emitter& out, Instruction& instruction) {
  if (instruction.mnemonic() != "v_mov_b32_e32") unsupported("indexing of", instruction.mnemonic());
  if (out.indexing() == Indexing::result) {
    translate_relative_vector<true>(out, instruction);
  } else {
    translate_relative_vector<false>(out, instruction);
  }
}

struct CrossLaneForm {
  std::string_view names;
  void (*translate)(Emitter&, Instruction&);
};

constexpr auto forms = std::to_array<CrossLaneForm>({
    {"v_readlane_b32 v_readfirstlane_b32", translate_read_lane},
    {"v_writelane_b32", translate_write_lane},
    {"v_permlane16_b32", translate_permute_rows<0>},
    {"v_permlanex16_b32", translate_permute_rows<16>},
    {"v_permlane64_b32", translate_swap_halves},
    {"ds_swizzle_b32", translate_swizzle},
    {"ds_bpermute_b32", translate_permute<gather>},
    {"ds_permute_b32", translate_permute<scatter>},
    {"v_movrels_b32_e32", translate_relative_vector<false>},
    {"v_movreld_b32_e32", translate_relative_vector<true>},
    {"s_set_gpr_idx_on", start_indexing},
    {"s_set_gpr_idx_off", stop_indexing},
    {"s_movrels_b32", translate_relative_scalar<false>},
    {"s_movreld_b32", translate_relative_scalar<true>},
});

}  // namespace

void emit_read_lane(Emitter& out, u16 to, u16 from, ScalarSource lane) {
  out.emit(read_lane, {.d = to, .a = from, .b = lane.index, .k1 = lane.constant});
}

u16 emit_dpp(Emitter& out, Instruction& instruction, u16 source) {
  const i64 rows = instruction.take_number("row_mask").value_or(0xf);
  const i64 banks = instruction.take_number("bank_mask").value_or(0xf);
  // Old versions of LLVM print the set bit as "bound_ctrl:0".
  Routing routing{.writable = 0,
                  .reads_inactive = instruction.take_flag("fi:1"),
                  .zero_if_missing = instruction.take_number("bound_ctrl").has_value()};
  for (unsigned lane = 0; lane < max_lanes; ++lane) {
    routing.writable |= u64{bit_field(rows, lane / 16, 1) & bit_field(banks, lane / 4 % 4, 1)}
                        << lane;
  }
  const u16 moved = out.temporary();
  out.emit(dpp,
           {.d = moved, .a = source, .detail = out.keep(take_dpp_routing(instruction, routing))});
  return moved;
}

bool translate_cross_lane(Emitter& out, Instruction& instruction) {
  if (out.indexing() != Indexing::off && instruction.mnemonic().starts_with("v_")) {
    translate_indexed(out, instruction);
    return true;
  }
  const CrossLaneForm* form = find_named(forms, instruction.mnemonic());
  if (form != nullptr) form->translate(out, instruction);
  return form != nullptr;
}

}  // namespace hipconform::emulator
