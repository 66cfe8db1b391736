#pragma once

#include <compare>
#include <functional>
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
  bool may_be_rejected = false;
  // With `may_be_rejected`. It gets no prelude, and no header that it does not include itself,
  // other than the compiler's built-in one.
  bool bare = false;
  // With `may_be_rejected`. A second translation unit, built in the same way and linked with this
  // one.
  std::string linked_unit;
  // The #include lines of what its check needs. They come before the prelude.
  std::string includes;
  // It may include HIP's usual headers by their usual names, whatever the compiler.
  bool has_users_code = false;

  auto operator<=>(const Program&) const = default;
};

// A fault to plant in the harness's own code around a call, so that it works with any headers.
struct GenericMutant {
  std::string description;
  std::size_t program = 0;  // Of its check.
  std::string code;
  std::string marker =
      "/* fault */";  // The comment in that program's `own` that the code replaces.
};

// A kernel's name, which is the same for two kernels if and only if `source` is.
inline std::string hashed_name(std::string_view kind, std::string_view source) {
  return "hc_" + std::string(kind) + "_" + std::to_string(std::hash<std::string_view>{}(source));
}

struct BuiltProgram {
  bool built = false;
  std::string log;
  std::string code_object;
};

// If a program's first error has this text, the compiler cannot build that kind of program at all.
// Its check is skipped, and the rest of the line is the reason.
inline constexpr std::string_view skip_marker = "hip-conform skips this: ";

inline std::optional<std::string> skip_reason_in(std::string_view log) {
  const std::size_t error = log.find("error:");
  if (error == std::string_view::npos) return std::nullopt;
  const std::string_view line = log.substr(error, log.find('\n', error) - error);
  const std::size_t marker = line.find(skip_marker);
  if (marker == std::string_view::npos) return std::nullopt;
  return std::string(line.substr(marker + skip_marker.size()));
}

}  // namespace hipconform
