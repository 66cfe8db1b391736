// Branches, calls, barriers, waits and hardware registers.

#include <stdexcept>

#include "runner/emulator/decode/emitter.hpp"
#include "runner/emulator/decode/module.hpp"
#include "runner/emulator/memory/address_space.hpp"
#include "runner/emulator/memory/weak_memory.hpp"

namespace hipconform::emulator {
namespace {

const Step* go_to(Wave& wave, const Step* target) {
  return --wave.branches_left < 0 ? wave.suspend(target) : target;
}

const Step* jump(Wave& wave, const Step* step) { return go_to(wave, &step->detail_as<Step>()); }

template <bool IsMask, bool IfZero>
const Step* branch(Wave& wave, const Step* step) {
  const bool is_zero = (IsMask ? wave.mask(step->a) : wave.scalars[step->a]) == 0;
  return is_zero == IfZero ? jump(wave, step) : wave.proceed(step);
}

// Leaves the return address, k0, in d.
const Step* call(Wave& wave, const Step* step) {
  const Step* target = wave.module->step_at(wave.pair(step->a), wave.lanes);
  wave.set_pair(step->d, step->k0);
  return go_to(wave, target);
}

const Step* end_program(Wave& wave, const Step*) {
  --wave.block->live_waves;
  wave.block->open_barrier_if_full();
  return wave.suspend(nullptr, WaveState::ended);
}

const Step* trap(Wave&, const Step*) { throw std::runtime_error("the kernel trapped"); }
const Step* sleep(Wave& wave, const Step* step) { return wave.suspend(step + 1); }

const Step* signal_barrier(Wave& wave, const Step* step) {
  if (wave.weak_memory != nullptr) wave.weak_memory->publish_to_block(wave);
  wave.barrier_ticket = wave.block->barriers_passed;
  ++wave.block->waves_at_barrier;
  wave.block->open_barrier_if_full();
  return step + 1;
}

const Step* await_barrier(Wave& wave, const Step* step) {
  return wave.block->barriers_passed == wave.barrier_ticket ? wave.suspend(step) : step + 1;
}

// Row a holds the number of waves that meet, less one.
const Step* reach_grid_barrier(Wave& wave, const Step* step) {
  GridBarrier* barrier = wave.grid_barrier;
  if (barrier == nullptr) throw std::runtime_error("the launch was not cooperative");
  wave.grid_barrier_ticket = barrier->times_opened;
  if (barrier->waiting++ == wave.rows[step->a][*LanesOf(wave.exec())]) {
    barrier->waiting = 0;
    ++barrier->times_opened;
  }
  return step + 1;
}

const Step* await_grid_barrier(Wave& wave, const Step* step) {
  return wave.grid_barrier->times_opened == wave.grid_barrier_ticket ? wave.suspend(step)
                                                                     : step + 1;
}

const Step* await_memory(Wave& wave, const Step* step) {
  const bool is_done =
      wave.weak_memory == nullptr || wave.weak_memory->is_done(wave, step->detail_as<Wait>());
  return is_done ? wave.proceed(step) : wave.suspend(step);
}

// Time passes only when it is read, and fast enough for a timed spin to end soon.
const Step* read_clock(Wave& wave, const Step* step) {
  wave.set_pair(scalar::spare, (wave.clock += 1024) & step->k0);
  return step + 1;
}

// In these two, k1 is the field's mask and c its offset.
const Step* set_mode(Wave& wave, const Step* step) {
  const auto field = static_cast<u32>(step->k1);
  const auto bits = static_cast<u32>((wave.scalars[step->a] | step->k0) << step->c);
  const u32 value = (wave.mode & ~field) | (bits & field);
  if (((value ^ wave.mode) & ~mode::float_fields) != 0) {
    throw std::runtime_error("only the rounding and subnormal fields of MODE may change");
  }
  check_mode(value);
  wave.mode = value;
  return wave.suspend(step + 1, WaveState::running);
}

template <u32 Wave::* Register>
const Step* get_field(Wave& wave, const Step* step) {
  wave.scalars[step->d] = static_cast<u32>((wave.*Register & step->k1) >> step->c);
  return step + 1;
}

// A field of a hardware register, as s_getreg and s_setreg encode it.
struct HardwareField {
  enum Register : u32 {
    mode = 1,
    hardware_id = 4,
    aperture_bases = 15,
    flat_scratch_low = 20,
    flat_scratch_high = 21,
    die_id = 20,  // On processors that have no register for flat scratch here.
    rdna_hardware_id = 23,
    shader_cycles = 29,
  };

  u32 id;
  u16 offset;
  unsigned width;

  u64 mask() const { return low_bits(width) << offset; }
};

HardwareField take_hardware_field(const Emitter& out, Instruction& instruction) {
  if (!instruction.take_text("hwreg")) unsupported("operands of", instruction.mnemonic());
  const u16 bits = out.site().immediate;
  return {bit_field(bits, 0, 6), static_cast<u16>(bit_field(bits, 6, 5)),
          bit_field(bits, 11, 5) + 1};
}

void emit_set_mode(Emitter& out, const HardwareField& field, ScalarSource value) {
  out.emit(set_mode,
           {.a = value.index, .c = field.offset, .k0 = value.constant, .k1 = field.mask()});
}

void emit_read_clock(Emitter& out, const Operand& result, unsigned bits) {
  out.emit(read_clock, {.k0 = low_bits(bits)});
  emit_scalar_move(out, scalar_result(result, (bits + 31) / 32), {scalar::spare}, (bits + 31) / 32);
}

void set_register(Emitter& out, Instruction& instruction) {
  const HardwareField field = take_hardware_field(out, instruction);
  const ScalarSource value = scalar_source(instruction.take_operand());
  const u32 word = field.id - HardwareField::flat_scratch_low;
  if (field.id == HardwareField::mode) {
    emit_set_mode(out, field, value);
  } else if (word < 2 && field.width == 32) {
    emit_scalar_move(out, static_cast<u16>(scalar::flat_scratch + word), value, 1);
  } else {
    unsupported("hardware register in", instruction.mnemonic());
  }
}

void get_register(Emitter& out, Instruction& instruction) {
  const HardwareField field = take_hardware_field(out, instruction);
  const Operand result = instruction.take_operand();
  constexpr u64 bases = shared_aperture >> 32 | private_aperture >> 48;
  const Generation& generation = out.generation();
  const auto emit_get = [&](Handler get) {
    out.emit(get, {.d = scalar_result(result), .c = field.offset, .k1 = field.mask()});
  };
  if (field.id == HardwareField::mode) {
    emit_get(get_field<&Wave::mode>);
  } else if (field.id ==
             (generation.is_rdna ? HardwareField::rdna_hardware_id : HardwareField::hardware_id)) {
    emit_get(get_field<&Wave::hardware_id>);
  } else if (field.id == HardwareField::die_id && generation.has_die_id) {
    emit_get(get_field<&Wave::die_id>);
  } else if (field.id == HardwareField::aperture_bases) {
    emit_scalar_move(out, scalar_result(result),
                     {.constant = (bases & field.mask()) >> field.offset}, 1);
  } else if (field.id == HardwareField::shader_cycles && field.offset == 0) {
    emit_read_clock(out, result, field.width);
  } else {
    unsupported("hardware register in", instruction.mnemonic());
  }
}

template <u16 Offset>
void set_mode_field(Emitter& out, Instruction& instruction) {
  emit_set_mode(out, {HardwareField::mode, Offset, 4}, scalar_source(instruction.take_operand()));
}

void read_time(Emitter& out, Instruction& instruction) {
  if (instruction.mnemonic() == "s_sendmsg_rtn_b64" &&
      !instruction.take_flag("sendmsg(MSG_RTN_GET_REALTIME)")) {
    unsupported("message in", instruction.mnemonic());
  }
  emit_read_clock(out, instruction.take_operand(), 64);
}

template <Handler Run, u16 Tested = scalar::zero>
void branch_to(Emitter& out, Instruction& instruction) {
  instruction.take_everything();
  const Site& site = out.site();
  out.emit_branch(Run, site.next_address + 4 * sign_extended(site.immediate, 16), {.a = Tested});
}

void get_address(Emitter& out, Instruction& instruction) {
  emit_scalar_move(out, scalar_result(instruction.take_operand(), 2),
                   {.constant = out.site().next_address}, 2);
}

template <bool Links>
void call_address(Emitter& out, Instruction& instruction) {
  const u16 link = Links ? scalar_result(instruction.take_operand(), 2) : scalar::sink;
  const u16 target = scalar_source(instruction.take_operand(), 2).index;
  out.emit(call, {.d = link, .a = target, .k0 = out.site().next_address});
}

void emit_wait(Emitter& out, const Wait& wait) {
  out.emit(await_memory, {.detail = out.keep(wait)});
}

void wait_for_counters(Emitter& out, Instruction& instruction) {
  instruction.take_number("expcnt");
  const auto loads = instruction.take_number("vmcnt");
  const auto shared = instruction.take_number("lgkmcnt");
  emit_wait(out,
            {.loads = static_cast<u32>(loads.value_or(Wait::any)), .shared = shared.has_value()});
}

// The count is the last operand; the forms that also count LDS accesses have it in bits 8 and up.
template <u32 Wait::* Counter, bool AlsoShared>
void wait_for_counter(Emitter& out, Instruction& instruction) {
  if (instruction.operands_left() == 2 && !instruction.take_operand().is(Operand::Kind::none)) {
    unsupported("operands of", instruction.mnemonic());
  }
  Wait wait{.shared = AlsoShared};
  wait.*Counter = bit_field(instruction.take_operand().integer, AlsoShared ? 8 : 0, 6);
  emit_wait(out, wait);
}

void wait_for_shared(Emitter& out, Instruction& instruction) {
  instruction.take_everything();
  emit_wait(out, {.shared = true});
}

template <Handler... Run>
void just(Emitter& out, Instruction& instruction) {
  instruction.take_everything();
  (out.emit(Run), ...);
}

void ignore(Emitter&, Instruction& instruction) { instruction.take_everything(); }

// Barrier -1 is the block's.
template <Handler Run>
void split_barrier(Emitter& out, Instruction& instruction) {
  const Operand barrier = instruction.take_operand();
  if (static_cast<i16>(barrier.integer) != -1) unsupported("barrier", barrier.text);
  out.emit(Run);
}

// There is one such barrier, whichever resource the instruction names.
void grid_barrier(Emitter& out, Instruction& instruction) {
  out.emit(reach_grid_barrier, {.a = vector_register(instruction.take_operand())});
  out.emit(await_grid_barrier);
  instruction.take_flag("gds");
}

void send_message(Emitter&, Instruction& instruction) {
  instruction.take_flag("sendmsg(MSG_DEALLOC_VGPRS)");
}

struct ControlForm {
  std::string_view names;
  void (*translate)(Emitter&, Instruction&);
};

constexpr auto forms = std::to_array<ControlForm>({
    // Hints, and waits for work that is never outstanding here.
    {"s_delay_alu s_nop v_nop s_clause s_waitcnt_depctr s_wait_alu s_setprio s_inst_prefetch "
     "s_set_inst_prefetch_distance s_wait_kmcnt s_wait_expcnt s_wait_samplecnt s_wait_bvhcnt "
     "s_dcache_inv s_dcache_wb s_icache_inv s_gl1_inv",
     ignore},
    {"s_branch", branch_to<jump>},
    {"s_cbranch_scc0", branch_to<branch<false, true>, scalar::scc>},
    {"s_cbranch_scc1", branch_to<branch<false, false>, scalar::scc>},
    {"s_cbranch_vccz", branch_to<branch<true, true>, scalar::vcc>},
    {"s_cbranch_vccnz", branch_to<branch<true, false>, scalar::vcc>},
    {"s_cbranch_execz", branch_to<branch<true, true>, scalar::exec>},
    {"s_cbranch_execnz", branch_to<branch<true, false>, scalar::exec>},
    {"s_getpc_b64", get_address},
    {"s_setpc_b64", call_address<false>},
    {"s_swappc_b64", call_address<true>},
    {"s_endpgm", just<end_program>},
    {"s_trap s_sethalt", just<trap>},
    {"s_sleep", just<sleep>},
    {"s_sendmsg", send_message},
    {"s_barrier", just<signal_barrier, await_barrier>},
    {"s_barrier_signal", split_barrier<signal_barrier>},
    {"s_barrier_wait", split_barrier<await_barrier>},
    {"ds_gws_barrier", grid_barrier},
    {"s_waitcnt", wait_for_counters},
    {"s_waitcnt_vmcnt s_wait_loadcnt", wait_for_counter<&Wait::loads, false>},
    {"s_waitcnt_vscnt s_wait_storecnt", wait_for_counter<&Wait::stores, false>},
    {"s_wait_loadcnt_dscnt", wait_for_counter<&Wait::loads, true>},
    {"s_wait_storecnt_dscnt", wait_for_counter<&Wait::stores, true>},
    {"s_waitcnt_lgkmcnt s_wait_dscnt", wait_for_shared},
    {"s_setreg_b32 s_setreg_imm32_b32", set_register},
    {"s_getreg_b32", get_register},
    {"s_round_mode", set_mode_field<0>},
    {"s_denorm_mode", set_mode_field<4>},
    {"s_memtime s_memrealtime s_sendmsg_rtn_b64", read_time},
});

}  // namespace

bool translate_control(Emitter& out, Instruction& instruction) {
  const ControlForm* form = find_named(forms, instruction.mnemonic());
  if (form != nullptr) form->translate(out, instruction);
  return form != nullptr;
}

}  // namespace hipconform::emulator
