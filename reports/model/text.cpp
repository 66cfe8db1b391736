#include "reports/model/text.hpp"

#include <fmt/core.h>

#include <array>

namespace hipconform {

std::string_view name_of(Status status) {
  constexpr std::array names{"pass", "fail", "inconclusive", "skip", "error"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view name_of(TargetKind kind) { return kind == TargetKind::gpu ? "gpu" : "emulator"; }

std::string_view name_of(Depth depth) {
  constexpr std::array names{"quick", "exhaustive", "full"};
  return names.at(static_cast<std::size_t>(depth));
}

std::string_view name_of(Profile profile) { return profile == Profile::hip ? "hip" : "portable"; }

std::string with_separators(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string hex_bits(std::uint64_t bits, unsigned width) {
  return fmt::format("0x{:0{}x}", bits, (width + 3) / 4);
}

}  // namespace hipconform
