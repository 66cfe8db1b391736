#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

// A suite's .hip file has a head, which its programs share, and then sections that each begin with
// a line "// [name]". A section is a program's own part, so it fails to build alone.
namespace hipconform {

std::string head_of(std::string_view source);

struct Substitution {
  std::string_view placeholder;
  std::string_view text;
};

// Throws std::logic_error if there is no such section.
std::string section_of(std::string_view source, std::string_view name,
                       std::initializer_list<Substitution> substitutions = {});

}  // namespace hipconform
