#include "runner/emulator/launch/dispatch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "runner/emulator/machine/units.hpp"

namespace hipconform::emulator {
namespace {

constexpr u32 largest_private_memory = 1 << 18;
constexpr u32 max_user_scalars = 32;

// Bits of the descriptor's words.
namespace property {
constexpr unsigned wave32 = 10;
}
namespace resource1 {
constexpr unsigned float_mode = 12;
constexpr unsigned dx10_clamp = 21;
constexpr unsigned ieee = 23;
constexpr unsigned fp16_overflow = 26;
}  // namespace resource1
namespace resource2 {
constexpr unsigned scratch = 0;
constexpr unsigned user_scalars = 1;
constexpr unsigned block_ids = 7;
constexpr unsigned block_info = 10;
constexpr unsigned thread_ids = 11;
}  // namespace resource2

std::array<u32, 3> axes(const Dim3& size) { return {size.x, size.y, size.z}; }

Dim3 position(u64 index, const Dim3& size) {
  return {static_cast<u32>(index % size.x), static_cast<u32>(index / size.x % size.y),
          static_cast<u32>(index / size.x / size.y)};
}

template <class T>
void scramble(T* first, std::size_t count) {
  fill_with_junk(std::as_writable_bytes(std::span(first, count)));
}

}  // namespace

Dispatch::Dispatch(const Generation& generation, const AddressSpace& memory, Module& module,
                   u64 packet, Slack slack)
    : generation_(generation),
      memory_(memory),
      module_(module),
      slack_(slack),
      packet_address_(packet),
      packet_(memory.read<Packet>(packet)),
      descriptor_(memory.read<KernelDescriptor>(packet_.descriptor)),
      lanes_(bit_field(descriptor_.properties, property::wave32, 1) ? 32 : 64),
      block_{packet_.block[0], packet_.block[1], packet_.block[2]} {
  check_modes();
  check_sizes();
  grid_ = {packet_.grid[0] / block_.x, packet_.grid[1] / block_.y, packet_.grid[2] / block_.z};
  entry_ = module.step_at(
      packet_.descriptor + descriptor_.entry_offset + descriptor_.skipped_bytes(), lanes_);
}

void Dispatch::check_modes() const {
  const auto refuse_if = [&](bool condition, std::string_view feature) {
    if (condition) throw CannotRun(fmt::format("the emulator lacks {}", feature));
  };
  const auto is_set = [&](unsigned bit) { return bit_field(descriptor_.resources1, bit, 1) != 0; };
  refuse_if(generation_.has_ieee_bit && !(is_set(resource1::ieee) && is_set(resource1::dx10_clamp)),
            "the modes in which IEEE or DX10_CLAMP is off");
  refuse_if(is_set(resource1::fp16_overflow), "FP16_OVFL");
  refuse_if(descriptor_.is_in_threadgroup_split_mode(), "threadgroup split mode");
  refuse_if(bit_field(descriptor_.resources2, resource2::block_info, 1),
            "the block information register");
  refuse_if(descriptor_.private_bytes > largest_private_memory, "private memory beyond 256 KiB");
  check_mode(bit_field(descriptor_.resources1, resource1::float_mode, 8));
}

void Dispatch::check_sizes() const {
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (packet_.block[axis] == 0 || packet_.grid[axis] == 0) {
      throw std::runtime_error("a launch has a dimension of 0");
    }
    if (packet_.grid[axis] % packet_.block[axis] != 0) {
      throw CannotRun("the emulator lacks grids that end in a partial block");
    }
  }
  if (packet_.shared_bytes > generation_.shared_memory_kib * 1024) {
    throw std::runtime_error(
        fmt::format("a block has at most {} KiB of shared memory", generation_.shared_memory_kib));
  }
}

// Each bit of the properties asks for one of these: the scratch buffer, the packet, the queue, the
// arguments, the dispatch's number, the base of flat scratch, and the private size.
void Dispatch::set_user_scalars(Wave& wave) const {
  unsigned next = 0;
  if (bit_field(descriptor_.properties, 0, 1)) {
    for (const u32 word : scratch_resource) wave.scalars[next++] = word;
  }
  unsigned bit = 1;
  for (const u64 value : {packet_address_, u64{0}, packet_.arguments, u64{0}, u64{0}}) {
    if (bit_field(descriptor_.properties, bit++, 1) == 0) continue;
    wave.set_pair(next, value);
    next += 2;
  }
  if (bit_field(descriptor_.properties, bit, 1)) wave.scalars[next++] = packet_.private_bytes;

  // The preloaded words of the arguments follow.
  const u64 first = packet_.arguments + 4 * bit_field(descriptor_.preloaded_arguments, 7, 9);
  const u32 end =
      std::min(next + bit_field(descriptor_.preloaded_arguments, 0, 7), max_user_scalars);
  for (u64 address = first; next < end; address += 4) {
    wave.scalars[next++] = memory_.read<u32>(address);
  }
}

void Dispatch::set_scalars(Wave& wave, const Dim3& block, unsigned number) const {
  scramble(wave.scalars.data(), wave.scalars.size());
  wave.set_pair(scalar::zero, 0);
  wave.scalars[scalar::scc] &= 1;
  wave.set_pair(scalar::exec, low_bits(std::min(lanes_, threads_per_block() - number * lanes_)));
  set_user_scalars(wave);

  if (generation_.block_ids_in_ttmp) {
    wave.scalars[scalar::ttmp0 + 7] = (block.y & 0xffff) | block.z << 16;
    wave.scalars[scalar::ttmp0 + 8] = number << 25;
    wave.scalars[scalar::ttmp0 + 9] = block.x;
    return;
  }
  unsigned next = bit_field(descriptor_.resources2, resource2::user_scalars, 5);
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (bit_field(descriptor_.resources2, resource2::block_ids + axis, 1)) {
      wave.scalars[next++] = axes(block)[axis];
    }
  }
  if (bit_field(descriptor_.resources2, resource2::scratch, 1) && !generation_.implicit_scratch) {
    wave.scalars[next] = 0;  // The wave's offset: each has scratch memory of its own.
  }
}

void Dispatch::set_vectors(Wave& wave, unsigned number) const {
  const unsigned granule = generation_.is_rdna && lanes_ == 64 ? 4 : 8;
  const unsigned registers =
      std::min((bit_field(descriptor_.resources1, 0, 6) + 1) * granule, 256U);
  scramble(wave.rows.data(), row::vgpr0 + registers);
  if (generation_.has_accumulators) scramble(&wave.rows[row::agpr0], registers);

  const unsigned last_axis =
      std::min(bit_field(descriptor_.resources2, resource2::thread_ids, 2), 2U);
  for (const unsigned lane : LanesOf(wave.exec())) {
    const auto thread = axes(position(number * lanes_ + lane, block_));
    u32 packed = 0;
    for (unsigned axis = 0; axis <= last_axis; ++axis) {
      packed |= thread[axis] << 10 * axis;
      if (!generation_.packs_thread_ids) wave.rows[row::vgpr0 + axis][lane] = thread[axis];
    }
    if (generation_.packs_thread_ids) wave.rows[row::vgpr0][lane] = packed;
  }
}

void Dispatch::start_block(u64 index, Block& block, std::span<Wave* const> waves) const {
  // Hardware allocates shared memory in granules, and compilers widen loads within them.
  block.shared_memory.resize((packet_.shared_bytes + 15) / 16 * 16);
  fill_with_junk(block.shared_memory);
  block.live_waves = waves_per_block();
  block.waves_at_barrier = 0;
  const UnitPosition& unit = units[index % units.size()];
  for (unsigned number = 0; number < waves.size(); ++number) {
    Wave& wave = *waves[number];
    wave.lanes = lanes_;
    wave.mode = bit_field(descriptor_.resources1, resource1::float_mode, 8) |
                (generation_.has_ieee_bit ? mode::ieee_and_clamp : 0);
    wave.state = WaveState::yielded;
    wave.next = entry_;
    wave.barrier_ticket = block.barriers_passed - 1;
    wave.clock = 0;
    wave.hardware_id =
        hardware_id(generation_, unit, (index / units.size() + number) % simds_in_unit);
    wave.die_id = unit.die;
    wave.ulp_bias = slack_.ulp_bias;
    wave.other_reading = slack_.other_reading;
    wave.ran_approximate = false;
    wave.scratch.resize((packet_.private_bytes + 15) / 16 * 4);
    scramble(wave.scratch.data(), wave.scratch.size());
    wave.block = &block;
    wave.module = &module_;
    wave.memory = &memory_;
    wave.weak_memory = nullptr;
    wave.grid_barrier = nullptr;
    set_scalars(wave, position(index, grid_), number);
    set_vectors(wave, number);
  }
}

}  // namespace hipconform::emulator
