#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "reports/model/report.hpp"

namespace hipconform {

// The names that reports and the command line use.
std::string_view name_of(Status status);
std::string_view name_of(TargetKind kind);
std::string_view name_of(Depth depth);
std::string_view name_of(Profile profile);

// 65536 -> "65,536"
std::string with_separators(std::uint64_t count);

// "0x" and as many digits as `width` bits need.
std::string hex_bits(std::uint64_t bits, unsigned width);

}  // namespace hipconform
