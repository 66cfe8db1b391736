#pragma once

#include <array>
#include <cstdint>

namespace hipconform::bundle_layout {

inline constexpr std::uint64_t version = 1;

inline constexpr const char* statement = "statement.json";
inline constexpr const char* report = "report.json";
inline constexpr const char* page = "report.html";
inline constexpr const char* waivers = "waivers.jsonc";  // The only one that may be absent.
inline constexpr const char* manifest = "SHA256SUMS";
inline constexpr const char* signature = "SHA256SUMS.sig";

inline constexpr std::array all{statement, report, page, waivers, manifest, signature};

}  // namespace hipconform::bundle_layout
