#pragma once

#include <array>
#include <span>

#include "runner/emulator/decode/module.hpp"
#include "suites/harness/device/device.hpp"

namespace hipconform::emulator {

// An HSA kernel dispatch packet: all that hardware is told of a launch.
struct Packet {
  u16 header;
  u16 dimensions;
  std::array<u16, 4> block;
  std::array<u32, 3> grid;  // In threads.
  u32 private_bytes;
  u32 shared_bytes;
  u64 descriptor;
  u64 arguments;
  std::array<u64, 2> unread;
};

static_assert(sizeof(Packet) == 64);

// A packet and its kernel's arguments in device memory, as the HIP runtime would write them.
class PreparedPacket {
 public:
  // Throws std::runtime_error for a launch that HIP would refuse.
  PreparedPacket(AddressSpace& memory, const Module& module, const KernelMetadata& kernel,
                 const LaunchShape& shape, std::span<const KernelArgument> arguments);
  ~PreparedPacket() { memory_.release(address_); }
  PreparedPacket(const PreparedPacket&) = delete;
  PreparedPacket& operator=(const PreparedPacket&) = delete;

  u64 address() const { return address_; }

 private:
  AddressSpace& memory_;
  u64 address_ = 0;
};

}  // namespace hipconform::emulator
