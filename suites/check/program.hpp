#pragma once

#include <compare>
#include <string>
#include <vector>

namespace hipconform {

// Device code that a check needs built. The runner puts the platform's prelude in front.
//
// Starting a compiler costs more than a small kernel does, so programs with the same `common` and
// `options` are built together, each distinct `own` once. Names in `own` must be unique among them.
struct Program {
  std::string common;
  std::string own;
  std::vector<std::string> options;
  // Whether it builds is the question: it is built by itself, and the check judges the outcome.
  // Otherwise a program that does not build fails its check with the compiler's message.
  bool probe = false;
  // For a probe. It gets no prelude, and no header that it does not include itself, other than the
  // compiler's built-in one.
  bool bare = false;
  // For a probe. A second translation unit, built in the same way and linked with this one.
  std::string linked_unit;

  auto operator<=>(const Program&) const = default;
};

struct BuiltProgram {
  bool built = false;
  std::string log;
  std::string code_object;
};

}  // namespace hipconform
