#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace hipconform::testing {

// Each relative link in the Markdown files under `folder` that leads to no file or to no heading.
std::vector<std::string> dead_links_in(const std::filesystem::path& folder);

}  // namespace hipconform::testing
