#pragma once

#include <map>
#include <string>

namespace hipconform {

// The environment variables that are set, and that choose a device or change what is compiled or
// how it runs.
std::map<std::string, std::string> variables_that_alter_results();

}  // namespace hipconform
