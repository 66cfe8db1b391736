#pragma once

#include <map>
#include <string>

namespace hipconform {

// The environment variables that are set, and that choose a device or change what is compiled or
// how it runs.
std::map<std::string, std::string> variables_that_alter_results();

// Whether one of them can bring files into a compile that no cache key knows of.
bool brings_in_files(const std::map<std::string, std::string>& variables);

}  // namespace hipconform
