#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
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

// Only the compiler can say whether it has a feature. If a program's first error has this text,
// as from a static_assert, its check is skipped and the rest of the line is the reason.
inline constexpr std::string_view skip_marker = "hip-conform skips this: ";

// Source that skips its check unless the constant expression `condition` holds.
inline std::string skip_unless(const std::string& condition, const std::string& reason) {
  return "static_assert(" + condition + ", \"" + std::string(skip_marker) + reason + "\");\n";
}

inline std::optional<std::string> skip_reason_in(std::string_view log) {
  const std::size_t error = log.find("error:");
  if (error == std::string_view::npos) return std::nullopt;
  const std::string_view line = log.substr(error, log.find('\n', error) - error);
  const std::size_t marker = line.find(skip_marker);
  if (marker == std::string_view::npos) return std::nullopt;
  const std::string_view reason = line.substr(marker + skip_marker.size());
  return std::string(reason.substr(0, reason.find('"')));  // Some compilers quote the message.
}

}  // namespace hipconform
