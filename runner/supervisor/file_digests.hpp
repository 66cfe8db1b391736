#pragma once

#include <filesystem>
#include <vector>

#include "base/cache.hpp"
#include "reports/model/check_result.hpp"

namespace hipconform {

// By path. A large file is read again only if it was replaced or written to since `cache`, or this
// process, last saw it.
FileDigests digests_of(const std::vector<std::filesystem::path>& files, Cache& cache);

// By name, of those among a worker's libraries that the toolchain or the user brought in.
FileDigests library_digests(std::vector<std::filesystem::path> libraries, Cache& cache);

}  // namespace hipconform
