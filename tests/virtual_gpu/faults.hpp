#pragma once

// What a test can make wrong with a card. HIP_CONFORM_VIRTUAL_FAULT is KIND:GPU, or KIND:GPU:KERNEL
// for a fault that strikes when that kernel runs. GPU counts from 0.
//
//   no-atomics  its link to the host has no PCIe atomics
//   wave-size   it claims the other wave size
//   idle-unit   it has one more compute unit, to which no block ever goes
//   opaque      it offers hip-conform nothing but HSA, as hardware or another simulator would
//   flip        the first launch leaves a wrong byte where its third argument points
//   vanish      the process aborts, and later ones in this folder no longer see the card
//
// A stray access or a hang needs none of these: a kernel can do that by itself.

#include "runner/emulator/launch/packet.hpp"
#include "tests/virtual_gpu/topology.hpp"

namespace hipconform::virtual_gpu {

bool has_fault(const Gpu& gpu, std::string_view kind);
bool has_vanished(const Gpu& gpu);

// Called when a kernel has run.
void inject_fault(const Gpu& gpu, const std::string& kernel, const emulator::Packet& packet);

}  // namespace hipconform::virtual_gpu
