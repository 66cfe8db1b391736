#pragma once

#include <array>
#include <cstdint>

namespace hipconform {

// The 64 bytes that tell hardware how to start a kernel. LLVM's AMDGPUUsage lists their bits.
struct KernelDescriptor {
  std::uint32_t shared_bytes;
  std::uint32_t private_bytes;
  std::array<std::uint32_t, 2> unread_before_entry;
  std::int64_t entry_offset;
  std::array<std::uint32_t, 5> unread_after_entry;
  std::uint32_t resources3;
  std::uint32_t resources1;
  std::uint32_t resources2;
  std::uint16_t properties;
  std::uint16_t preloaded_arguments;
  std::uint32_t unread_at_end;

  // A kernel whose arguments are preloaded into registers starts this far into its code. What comes
  // before is for firmware that cannot preload them, and may be no more than a trap.
  std::uint64_t skipped_bytes() const { return preloaded_arguments == 0 ? 0 : 256; }

  // Either mode lets the waves of a block run on more than one compute unit. The first is RDNA's
  // and the second CDNA's; each bit is reserved, and so clear, on the other's processors.
  bool is_in_wgp_mode() const { return (resources1 >> 29 & 1) != 0; }
  bool is_in_threadgroup_split_mode() const { return (resources3 >> 16 & 1) != 0; }
};

static_assert(sizeof(KernelDescriptor) == 64);

}  // namespace hipconform
