#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hipconform::emulator {

// For a line of assembly that cannot be translated: the reason, if the emulator is known to lack
// its instruction. Any other such line is a surprise, and must be an error.
std::optional<std::string> known_gap_in(std::string_view line);

}  // namespace hipconform::emulator
