#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace hipconform {

// HTML or XML. Every string that goes into it is escaped unless it is Markup already, so foreign
// text stays text without anyone having to remember it.
class Markup {
 public:
  Markup() = default;

  // `pattern` is a literal with {} for each argument.
  template <std::size_t Size, typename... Arguments>
  explicit Markup(const char (&pattern)[Size],  // NOLINT(modernize-avoid-c-arrays): literals only
                  const Arguments&... arguments)
      : source_(fmt::format(fmt::runtime(pattern), inserted(arguments)...)) {}

  // For the project's own style sheet and script.
  static Markup trusted(std::string source) {
    Markup markup;
    markup.source_ = std::move(source);
    return markup;
  }

  Markup& operator+=(const Markup& more) {
    source_ += more.source_;
    return *this;
  }

  bool empty() const { return source_.empty(); }
  const std::string& source() const { return source_; }

 private:
  static std::string escaped(std::string_view text);

  template <typename T>
  static auto inserted(const T& value) {
    if constexpr (std::is_same_v<T, Markup>) {
      return std::string_view(value.source_);
    } else if constexpr (std::is_arithmetic_v<T>) {
      return value;
    } else {
      return escaped(value);
    }
  }

  std::string source_;
};

}  // namespace hipconform
