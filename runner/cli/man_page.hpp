#pragma once

#include "runner/cli/options.hpp"

namespace hipconform {

// The man page, in roff. The first command is the one whose options the others refer to.
std::string man_page_of(const std::vector<CommandHelp>& commands);

}  // namespace hipconform
