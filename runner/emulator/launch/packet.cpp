#include "runner/emulator/launch/packet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <stdexcept>

namespace hipconform::emulator {
namespace {

constexpr u64 largest_block = 1024;
constexpr u32 dynamic_stack_bytes = 16384;

std::array<u32, 3> axes(const Dim3& size) { return {size.x, size.y, size.z}; }

u16 dimensions_of(const LaunchShape& shape) {
  if (shape.grid.z * shape.block.z > 1) return 3;
  return shape.grid.y * shape.block.y > 1 ? 2 : 1;
}

void check_shape(const KernelMetadata& kernel, const LaunchShape& shape) {
  const auto refuse = [&](const std::string& cause) {
    throw std::runtime_error(fmt::format("cannot launch {}: {}", kernel.name, cause));
  };
  u64 threads = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const u64 extent = u64{axes(shape.grid)[axis]} * axes(shape.block)[axis];
    if (extent == 0 || extent >> 32 != 0) refuse("each dimension needs 1 to 2^32 - 1 threads");
    threads *= axes(shape.block)[axis];
    if (threads > largest_block) refuse("a block has at most 1024 threads");
  }
  if (threads > kernel.largest_block) {
    refuse(fmt::format("a block of {} threads exceeds its launch bounds of {}", threads,
                       kernel.largest_block));
  }
}

void check_arguments(const KernelMetadata& kernel, std::span<const KernelArgument> arguments) {
  const auto& parameters = kernel.parameters;
  const auto visible = static_cast<std::size_t>(
      std::ranges::find_if(parameters, &KernelParameter::is_hidden) - parameters.begin());
  if (arguments.size() != visible) {
    throw std::runtime_error(
        fmt::format("{} takes {} arguments, not {}", kernel.name, visible, arguments.size()));
  }
  for (std::size_t index = 0; index < visible; ++index) {
    if (arguments[index].size() == parameters[index].size) continue;
    throw std::runtime_error(fmt::format("argument {} of {} has {} bytes, not {}", index + 1,
                                         kernel.name, parameters[index].size,
                                         arguments[index].size()));
  }
}

// What the device library reads after a cooperative launch, and counts arrivals in.
struct GridInfo {
  u64 other_devices = 0;
  u32 grid_number = 0;
  u32 grids = 0;
  std::array<u64, 2> threads_of_grids{};
  u64 arrivals = 0;
  u64 blocks;
};

// The rest are zero: offsets and remainders, and services that a kernel then faults on using.
u64 hidden_argument(std::string_view kind, const LaunchShape& shape, u64 grid_info) {
  if (kind == "hidden_multigrid_sync_arg") return shape.cooperative ? grid_info : 0;
  if (consume_prefix(kind, "hidden_block_count_")) return axes(shape.grid).at(kind.front() - 'x');
  if (consume_prefix(kind, "hidden_group_size_")) return axes(shape.block).at(kind.front() - 'x');
  if (kind == "hidden_grid_dims") return dimensions_of(shape);
  if (kind == "hidden_dynamic_lds_size") return shape.shared_bytes;
  if (kind == "hidden_shared_base") return shared_aperture >> 32;
  if (kind == "hidden_private_base") return private_aperture >> 32;
  return 0;
}

void write_arguments(std::byte* to, const KernelMetadata& kernel, const LaunchShape& shape,
                     std::span<const KernelArgument> arguments, u64 grid_info) {
  for (std::size_t index = 0; index < kernel.parameters.size(); ++index) {
    const KernelParameter& parameter = kernel.parameters[index];
    if (index < arguments.size()) {
      std::ranges::copy(arguments[index], to + parameter.offset);
    } else {
      const u64 value = hidden_argument(parameter.kind, shape, grid_info);
      std::memcpy(to + parameter.offset, &value,
                  std::min<std::size_t>(parameter.size, sizeof(value)));
    }
  }
}

// A size that does not fit must stay too large, and not wrap round.
u32 saturated_sum(u32 a, u32 b) {
  return static_cast<u32>(std::min<u64>(u64{a} + b, std::numeric_limits<u32>::max()));
}

}  // namespace

PreparedPacket::PreparedPacket(AddressSpace& memory, const Module& module,
                               const KernelMetadata& kernel, const LaunchShape& shape,
                               std::span<const KernelArgument> arguments)
    : memory_(memory) {
  check_shape(kernel, shape);
  check_arguments(kernel, arguments);
  Packet packet{.dimensions = dimensions_of(shape),
                .descriptor = module.address_of_variable(kernel.descriptor_symbol)};
  const auto descriptor = memory.read<KernelDescriptor>(packet.descriptor);
  packet.private_bytes =
      saturated_sum(descriptor.private_bytes, kernel.uses_dynamic_stack ? dynamic_stack_bytes : 0);
  packet.shared_bytes = saturated_sum(descriptor.shared_bytes, shape.shared_bytes);
  for (unsigned axis = 0; axis < 3; ++axis) {
    packet.block[axis] = static_cast<u16>(axes(shape.block)[axis]);
    packet.grid[axis] = axes(shape.grid)[axis] * axes(shape.block)[axis];
  }

  // The arguments come last, so that a read beyond them is noticed.
  constexpr u64 arguments_offset = 2 * sizeof(Packet);
  static_assert(sizeof(Packet) + sizeof(GridInfo) <= arguments_offset);
  const u64 size = arguments_offset + kernel.kernarg_bytes;
  address_ = memory.allocate(size);
  packet.arguments = address_ + arguments_offset;
  const GridInfo info{.blocks = u64{shape.grid.x} * shape.grid.y * shape.grid.z};
  std::byte* bytes = memory.bytes_at(address_, size);
  std::memcpy(bytes, &packet, sizeof(packet));
  std::memcpy(bytes + sizeof(Packet), &info, sizeof(info));
  write_arguments(bytes + arguments_offset, kernel, shape, arguments, address_ + sizeof(Packet));
}

}  // namespace hipconform::emulator
