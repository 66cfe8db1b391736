#include "runner/emulator/launch/dispatch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace hipconform::emulator {
namespace {

constexpr u64 largest_block = 1024;
constexpr u64 largest_shared_memory = 65536;
constexpr u32 largest_private_memory = 1 << 18;
constexpr u32 dynamic_stack_bytes = 16384;

// An HSA kernel dispatch packet, as far as kernels read it.
struct Packet {
  u16 header;
  u16 dimensions;
  std::array<u16, 4> block;
  std::array<u32, 3> grid;  // In threads.
  u32 private_bytes;
  u32 shared_bytes;
  u64 kernel;
  u64 arguments;
  std::array<u64, 2> unused;
};

static_assert(sizeof(Packet) == 64 && sizeof(KernelDescriptor) == 64);

// Bits of the descriptor's words.
namespace property {
constexpr unsigned wave32 = 10;
}
namespace resource1 {
constexpr unsigned float_mode = 12;
constexpr unsigned dx10_clamp = 21;
constexpr unsigned ieee = 23;
constexpr unsigned fp16_overflow = 26;
constexpr unsigned wgp_mode = 29;
}  // namespace resource1
namespace resource2 {
constexpr unsigned scratch = 0;
constexpr unsigned user_scalars = 1;
constexpr unsigned block_ids = 7;
constexpr unsigned block_info = 10;
constexpr unsigned thread_ids = 11;
}  // namespace resource2
namespace resource3 {
constexpr unsigned split_blocks = 16;
}

std::array<u32, 3> axes(const Dim3& size) { return {size.x, size.y, size.z}; }

Dim3 position(u64 index, const Dim3& size) {
  return {static_cast<u32>(index % size.x), static_cast<u32>(index / size.x % size.y),
          static_cast<u32>(index / size.x / size.y)};
}

u16 dimensions_of(const LaunchShape& shape) {
  if (shape.grid.z * shape.block.z > 1) return 3;
  return shape.grid.y * shape.block.y > 1 ? 2 : 1;
}

template <class T>
void scramble(T* first, std::size_t count) {
  fill_with_junk(std::as_writable_bytes(std::span(first, count)));
}

}  // namespace

Dispatch::Dispatch(const Generation& generation, AddressSpace& memory, Module& module,
                   const KernelMetadata& kernel, const LaunchShape& shape,
                   std::span<const KernelArgument> arguments, Slack slack)
    : generation_(generation),
      memory_(memory),
      module_(module),
      kernel_(kernel),
      shape_(shape),
      slack_(slack) {
  const u64 address = module.address_of_variable(kernel.descriptor_symbol);
  std::memcpy(&descriptor_, memory.bytes_at(address, sizeof(descriptor_)), sizeof(descriptor_));
  check_descriptor();
  check_shape();
  check_arguments(arguments);
  lanes_ = bit_field(descriptor_.properties, property::wave32, 1) ? 32 : 64;
  private_bytes_ =
      descriptor_.private_bytes + (kernel.uses_dynamic_stack ? dynamic_stack_bytes : 0);
  entry_ = module.step_at(address + descriptor_.entry_offset, lanes_);
  packet_ = memory.allocate(sizeof(Packet) + kernel.kernarg_bytes);
  write_packet();
  write_arguments(arguments);
}

Dispatch::~Dispatch() { memory_.release(packet_); }

bool Dispatch::is_in_wgp_mode() const {
  return generation_.is_rdna && bit_field(descriptor_.resources1, resource1::wgp_mode, 1);
}

void Dispatch::check_descriptor() const {
  const auto refuse_if = [&](bool condition, std::string_view feature) {
    if (!condition) return;
    throw std::runtime_error(
        fmt::format("{} needs {}, which is not emulated", kernel_.name, feature));
  };
  const auto is_set = [&](unsigned bit) { return bit_field(descriptor_.resources1, bit, 1) != 0; };
  refuse_if(generation_.has_ieee_bit && !(is_set(resource1::ieee) && is_set(resource1::dx10_clamp)),
            "IEEE mode or DX10_CLAMP off");
  refuse_if(is_set(resource1::fp16_overflow), "FP16_OVFL");
  refuse_if(
      generation_.has_accumulators && bit_field(descriptor_.resources3, resource3::split_blocks, 1),
      "threadgroup split mode");
  refuse_if(descriptor_.preloaded_arguments != 0, "preloaded arguments");
  refuse_if(bit_field(descriptor_.resources2, resource2::block_info, 1),
            "the block information register");
  refuse_if(descriptor_.private_bytes > largest_private_memory, "over 256 KiB of private memory");
  check_mode(bit_field(descriptor_.resources1, resource1::float_mode, 8));
}

void Dispatch::check_shape() const {
  const auto refuse = [&](const std::string& cause) {
    throw std::runtime_error(fmt::format("cannot launch {}: {}", kernel_.name, cause));
  };
  u64 threads = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const u64 extent = u64{axes(shape_.grid)[axis]} * axes(shape_.block)[axis];
    if (extent == 0 || extent >> 32 != 0) refuse("each dimension needs 1 to 2^32 - 1 threads");
    threads *= axes(shape_.block)[axis];
    if (threads > largest_block) refuse("a block has at most 1024 threads");
  }
  if (threads > kernel_.largest_block) {
    refuse(fmt::format("a block of {} threads exceeds its launch bounds of {}", threads,
                       kernel_.largest_block));
  }
  if (u64{descriptor_.shared_bytes} + shape_.shared_bytes > largest_shared_memory) {
    refuse("a block has at most 64 KiB of shared memory");
  }
}

void Dispatch::check_arguments(std::span<const KernelArgument> arguments) const {
  const auto& parameters = kernel_.parameters;
  const auto visible = static_cast<std::size_t>(
      std::ranges::find_if(parameters, &KernelParameter::is_hidden) - parameters.begin());
  if (arguments.size() != visible) {
    throw std::runtime_error(
        fmt::format("{} takes {} arguments, not {}", kernel_.name, visible, arguments.size()));
  }
  for (std::size_t index = 0; index < visible; ++index) {
    if (arguments[index].size() == parameters[index].size) continue;
    throw std::runtime_error(fmt::format("argument {} of {} has {} bytes, not {}", index + 1,
                                         kernel_.name, parameters[index].size,
                                         arguments[index].size()));
  }
}

// The rest are zero: offsets and remainders, and services that a kernel then faults on using.
u64 Dispatch::hidden_argument(std::string_view kind) const {
  if (consume_prefix(kind, "hidden_block_count_")) return axes(shape_.grid).at(kind.front() - 'x');
  if (consume_prefix(kind, "hidden_group_size_")) return axes(shape_.block).at(kind.front() - 'x');
  if (kind == "hidden_grid_dims") return dimensions_of(shape_);
  if (kind == "hidden_dynamic_lds_size") return shape_.shared_bytes;
  if (kind == "hidden_shared_base") return shared_aperture >> 32;
  if (kind == "hidden_private_base") return private_aperture >> 32;
  return 0;
}

void Dispatch::write_arguments(std::span<const KernelArgument> arguments) {
  std::byte* bytes = memory_.bytes_at(packet_ + sizeof(Packet), kernel_.kernarg_bytes);
  for (std::size_t index = 0; index < kernel_.parameters.size(); ++index) {
    const KernelParameter& parameter = kernel_.parameters[index];
    if (index < arguments.size()) {
      std::ranges::copy(arguments[index], bytes + parameter.offset);
    } else {
      const u64 value = hidden_argument(parameter.kind);
      std::memcpy(bytes + parameter.offset, &value,
                  std::min<std::size_t>(parameter.size, sizeof(value)));
    }
  }
}

void Dispatch::write_packet() {
  Packet packet{.dimensions = dimensions_of(shape_),
                .private_bytes = private_bytes_,
                .shared_bytes = descriptor_.shared_bytes + shape_.shared_bytes,
                .arguments = packet_ + sizeof(Packet)};
  for (unsigned axis = 0; axis < 3; ++axis) {
    packet.block[axis] = static_cast<u16>(axes(shape_.block)[axis]);
    packet.grid[axis] = axes(shape_.grid)[axis] * axes(shape_.block)[axis];
  }
  std::memcpy(memory_.bytes_at(packet_, sizeof(packet)), &packet, sizeof(packet));
}

void Dispatch::set_scalars(Wave& wave, const Dim3& block, unsigned number) const {
  scramble(wave.scalars.data(), wave.scalars.size());
  wave.set_pair(scalar::zero, 0);
  wave.scalars[scalar::scc] &= 1;
  wave.set_pair(scalar::exec, low_bits(std::min(lanes_, threads_per_block() - number * lanes_)));

  // Each bit of the properties asks for one of these: the scratch buffer, the packet, the queue,
  // the arguments, the dispatch's number, the base of flat scratch, and the private size.
  unsigned next = 0;
  if (bit_field(descriptor_.properties, 0, 1)) {
    for (const u32 word : scratch_resource) wave.scalars[next++] = word;
  }
  unsigned bit = 1;
  for (const u64 value : {packet_, u64{0}, packet_ + sizeof(Packet), u64{0}, u64{0}}) {
    if (bit_field(descriptor_.properties, bit++, 1) == 0) continue;
    wave.set_pair(next, value);
    next += 2;
  }
  if (bit_field(descriptor_.properties, bit, 1)) wave.scalars[next] = private_bytes_;

  if (generation_.block_ids_in_ttmp) {
    wave.scalars[scalar::ttmp0 + 7] = (block.y & 0xffff) | block.z << 16;
    wave.scalars[scalar::ttmp0 + 8] = number << 25;
    wave.scalars[scalar::ttmp0 + 9] = block.x;
    return;
  }
  next = bit_field(descriptor_.resources2, resource2::user_scalars, 5);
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
    const auto thread = axes(position(number * lanes_ + lane, shape_.block));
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
  block.shared_memory.resize((descriptor_.shared_bytes + shape_.shared_bytes + 15) / 16 * 16);
  fill_with_junk(block.shared_memory);
  block.live_waves = waves_per_block();
  block.waves_at_barrier = 0;
  for (unsigned number = 0; number < waves.size(); ++number) {
    Wave& wave = *waves[number];
    wave.lanes = lanes_;
    wave.mode = bit_field(descriptor_.resources1, resource1::float_mode, 8) |
                (generation_.has_ieee_bit ? mode::ieee_and_clamp : 0);
    wave.state = WaveState::yielded;
    wave.next = entry_;
    wave.barrier_ticket = block.barriers_passed - 1;
    wave.clock = 0;
    wave.lean = slack_.lean;
    wave.other_reading = slack_.other_reading;
    wave.ran_approximate = false;
    wave.scratch.resize((private_bytes_ + 15) / 16 * 4);
    scramble(wave.scratch.data(), wave.scratch.size());
    wave.block = &block;
    wave.module = &module_;
    wave.memory = &memory_;
    wave.weak_memory = nullptr;
    set_scalars(wave, position(index, shape_.grid), number);
    set_vectors(wave, number);
  }
}

}  // namespace hipconform::emulator
