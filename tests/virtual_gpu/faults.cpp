#include "tests/virtual_gpu/faults.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "tests/virtual_gpu/memory.hpp"

namespace hipconform::virtual_gpu {
namespace {

constexpr const char* vanished_mark = "virtual-gpu-vanished";

std::string_view fault() {
  const char* value = std::getenv("HIP_CONFORM_VIRTUAL_FAULT");
  return value == nullptr ? "" : value;
}

}  // namespace

bool has_fault(const Gpu& gpu, std::string_view kind) {
  return fault() == fmt::format("{}:{}", kind, gpu.number);
}

bool has_vanished(const Gpu& gpu) {
  return fault().starts_with(fmt::format("vanish:{}:", gpu.number)) &&
         std::filesystem::exists(vanished_mark);
}

void inject_fault(const Gpu& gpu, const std::string& kernel, const emulator::Packet& packet) {
  const auto strikes = [&](std::string_view kind) {
    return fault() == fmt::format("{}:{}:{}", kind, gpu.number, kernel);
  };
  if (strikes("vanish")) {
    std::ofstream(vanished_mark).put('\n');
    std::abort();
  }
  static std::atomic_flag has_flipped;
  if (strikes("flip") && !has_flipped.test_and_set()) {
    const emulator::AddressSpace& space = the<Memory>().space;
    *space.bytes_at(space.read<u64>(packet.arguments + 2 * sizeof(u64)), 1) ^= std::byte{1};
  }
}

}  // namespace hipconform::virtual_gpu
