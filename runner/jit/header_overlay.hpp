#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "reports/model/report.hpp"

namespace hipconform {

// The text of a header from a user's folder, marked so that the compiler's messages name its path.
// Adds it to `identities`. Throws InputError if it cannot be compiled just as it is.
std::string read_header(const std::filesystem::path& folder, const std::string& name,
                        std::vector<HeaderIdentity>& identities);

// hipRTC's built-in header with parts of it replaced by another copy of the vendor's files.
struct HeaderOverlay {
  std::string built_in;                      // Includes those files where its own copies stood.
  std::map<std::string, std::string> files;  // By include name.
  std::vector<HeaderIdentity> identities;
};

// `folder` holds hip/. Throws InputError if none of it would be compiled.
HeaderOverlay overlay_headers(std::string_view built_in, const std::filesystem::path& folder);

}  // namespace hipconform
