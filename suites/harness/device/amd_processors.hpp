#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace hipconform {

// AMD processors that start a kernel, and order memory, in the same way.
enum class AmdFamily { gfx9, gfx908, gfx90a, gfx942, gfx950, gfx10, gfx11, gfx12 };

struct AmdProcessor {
  std::string_view name;
  AmdFamily family;
};

// The emulator runs these, and the fence suite knows their code. A sibling needs only a row here.
// The first row of each family stands for it where one processor of each is tried.
// clang-format off
inline constexpr auto amd_processors = std::to_array<AmdProcessor>({
    {"gfx906", AmdFamily::gfx9},
    {"gfx900", AmdFamily::gfx9},
    {"gfx902", AmdFamily::gfx9},
    {"gfx904", AmdFamily::gfx9},
    {"gfx909", AmdFamily::gfx9},
    {"gfx90c", AmdFamily::gfx9},
    {"gfx908", AmdFamily::gfx908},
    {"gfx90a", AmdFamily::gfx90a},
    {"gfx942", AmdFamily::gfx942},
    {"gfx950", AmdFamily::gfx950},
    {"gfx1030", AmdFamily::gfx10},
    {"gfx1031", AmdFamily::gfx10},
    {"gfx1032", AmdFamily::gfx10},
    {"gfx1033", AmdFamily::gfx10},
    {"gfx1034", AmdFamily::gfx10},
    {"gfx1035", AmdFamily::gfx10},
    {"gfx1036", AmdFamily::gfx10},
    {"gfx1010", AmdFamily::gfx10},
    {"gfx1011", AmdFamily::gfx10},
    {"gfx1012", AmdFamily::gfx10},
    {"gfx1013", AmdFamily::gfx10},
    {"gfx1100", AmdFamily::gfx11},
    {"gfx1101", AmdFamily::gfx11},
    {"gfx1102", AmdFamily::gfx11},
    {"gfx1103", AmdFamily::gfx11},
    {"gfx1150", AmdFamily::gfx11},
    {"gfx1151", AmdFamily::gfx11},
    {"gfx1152", AmdFamily::gfx11},
    {"gfx1153", AmdFamily::gfx11},
    {"gfx1154", AmdFamily::gfx11},
    {"gfx1201", AmdFamily::gfx12},
    {"gfx1200", AmdFamily::gfx12},
    {"gfx9-generic", AmdFamily::gfx9},
    {"gfx9-4-generic", AmdFamily::gfx942},
    {"gfx10-1-generic", AmdFamily::gfx10},
    {"gfx10-3-generic", AmdFamily::gfx10},
    {"gfx11-generic", AmdFamily::gfx11},
    {"gfx12-generic", AmdFamily::gfx12},
});
// clang-format on

constexpr std::optional<AmdFamily> amd_family_of(std::string_view processor) {
  const auto* found = std::ranges::find(amd_processors, processor, &AmdProcessor::name);
  return found == amd_processors.end() ? std::nullopt : std::optional(found->family);
}

}  // namespace hipconform
