#pragma once

#include "suites/harness/catalogue.hpp"

// The files that --checks names, which make the suite `user`. Each function throws InputError for a
// mistake, with its file and line.
namespace hipconform {

// With the source that each names.
std::vector<ChecksFile> read_checks_files(const std::vector<std::string>& paths);

// The sources of those files that can be read. It throws nothing.
std::vector<std::string> sources_named_by(const std::vector<std::string>& paths);

// It reads no file, so a worker gets just the checks that the supervisor has.
Catalogue with_user_checks(const Catalogue& shipped, const std::vector<ChecksFile>& files);

}  // namespace hipconform
