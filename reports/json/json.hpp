#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hipconform {

inline constexpr std::size_t json_max_bytes = std::size_t{64} << 20;
inline constexpr std::size_t json_max_values = 2'000'000;
inline constexpr std::size_t json_max_depth = 32;

// A mistake at a byte offset of a JSON text. refuse_json() turns it into an InputError.
class JsonError : public std::runtime_error {
 public:
  JsonError(std::size_t offset, const std::string& message)
      : std::runtime_error(message), offset_(offset) {}
  std::size_t offset() const { return offset_; }

 private:
  std::size_t offset_;
};

// A JSON value that remembers where it stood in its text, which nlohmann::json does not. That lets
// a reader name the line of a mistake, and an editor change one value and keep the comments.
struct Json {
  enum class Kind { null, boolean, count, real, string, array, object };

  Kind kind = Kind::null;
  std::uint64_t count = 0;  // Also a boolean's value.
  double real = 0;
  std::string text;
  std::vector<Json> items;  // An array's elements or an object's members, in order.
  std::string key;          // Of a member.

  // Byte offsets. `begin` is exact for counts, strings and containers; `item_begin` includes the
  // key.
  std::size_t item_begin = 0;
  std::size_t begin = 0;
  std::size_t end = 0;

  static Json of_bool(bool value);
  static Json of_count(std::uint64_t value);
  static Json of_real(double value);  // Beyond the finite: the strings "inf", "-inf" and "nan".
  static Json of_string(std::string_view value);
  static Json of_strings(const std::vector<std::string>& values);
  static Json array();
  static Json object();
  Json& add(std::string_view name, Json value);

  // These throw JsonError if the value is of another kind.
  bool as_bool() const;
  std::uint64_t as_count() const;
  double as_real() const;
  const std::string& as_string() const;
  std::vector<std::string> as_strings() const;
  const std::vector<Json>& elements() const;
  const std::vector<Json>& members() const;
  const Json* find(std::string_view name) const;
  const Json& at(std::string_view name) const;
  void allow_only(const std::vector<std::string_view>& names) const;

  [[noreturn]] void refuse(std::string_view complaint) const;
};

enum class JsonComments { refused, allowed };

// Throws JsonError for bad syntax, a repeated key, or a text beyond the limits above.
Json parse_json(std::string_view text, JsonComments comments = JsonComments::refused);

// Throws the InputError "SOURCE:LINE: MESSAGE".
[[noreturn]] void refuse_json(std::string_view source, std::string_view text,
                              const JsonError& error);

// Containers nested less than `open_levels` deep get a line for each item, except for arrays of
// plain values and for objects of plain values in the last such level. Bad UTF-8 becomes U+FFFD.
std::string print_json(const Json& value, unsigned open_levels = 0);

}  // namespace hipconform
