#pragma once

#include <string>
#include <vector>

namespace hipconform {

// What compilers call a job's source in their messages.
inline constexpr const char* source_name = "checks.hip";

// A file that a source may include by `name`.
struct NamedHeader {
  std::string name;
  std::string text;
};

// All that one call of the compiler gets.
struct CompileJob {
  std::string source;
  std::vector<std::string> options;
  std::vector<NamedHeader> headers;
  std::string linked_unit;  // The source of a second unit to link with, if there is one.
};

}  // namespace hipconform
