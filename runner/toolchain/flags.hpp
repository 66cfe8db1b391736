#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// The user's compiler flags.
namespace hipconform {

// One flag, or a line of them that a build system prints, split as a shell would. From a line,
// those that name the arch, the language or an output are left out. Throws InputError if the
// shell's syntax is wrong.
std::vector<std::string> flags_in(std::string text);

// As RunSettings::relaxations. A later flag overrides an earlier one, as in the compiler.
std::map<std::string, std::string> relaxations_by(const std::vector<std::string>& flags);

// The macros, such as __HIP_NO_HALF_OPERATORS__, by which `flags` remove declarations.
std::vector<std::string> opt_out_macros_in(const std::vector<std::string>& flags);

}  // namespace hipconform
