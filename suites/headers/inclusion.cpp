#include "suites/headers/inclusion.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hipconform {

const ApiHeader& api_header(std::string_view stem) {
  return api_headers.at(std::ranges::find(api_headers, stem, &ApiHeader::stem) -
                        api_headers.begin());
}

std::optional<std::string> why_not_includable(const ApiHeader& header, const Platform& platform) {
  if (platform.vendor == Vendor::nvidia) {
    if (!header.cuda_file.empty()) return std::nullopt;
    return fmt::format("CUDA has no counterpart of {}.h that NVRTC can include", header.stem);
  }
  const std::string name = fmt::format("hip/{}.h", header.stem);
  const bool offered = std::ranges::any_of(platform.environment.headers, [&](const auto& identity) {
    return identity.name == name && identity.copy != "built-in";
  });
  if (offered) return std::nullopt;
  return fmt::format("{} cannot be included: {}", name,
                     header.not_for_hiprtc.empty()
                         ? "it is part of hipRTC's built-in header, and --headers gave no copy"
                         : header.not_for_hiprtc);
}

std::string include_line(const ApiHeader& header, const Platform& platform) {
  return platform.vendor == Vendor::nvidia ? fmt::format("#include <{}>\n", header.cuda_file)
                                           : fmt::format("#include <hip/{}.h>\n", header.stem);
}

}  // namespace hipconform
