#include "reports/json/report_json.hpp"

#include <fmt/core.h>

#include <charconv>
#include <functional>
#include <type_traits>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/json/json.hpp"
#include "reports/json/report_fields.hpp"
#include "reports/model/consistency.hpp"
#include "reports/model/names.hpp"

namespace hipconform {
namespace {

template <typename T, template <typename...> class Template>
constexpr bool is_a = false;
template <template <typename...> class Template, typename... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

enum class Derived { ignored, verified };

template <typename T>
Json encode(const T& value);
template <typename T>
void decode(const Json& json, T& value, Derived derived);

struct Encoder {
  Json object = Json::object();

  template <typename T>
  void required(std::string_view name, const T& value) {
    object.add(name, encode(value));
  }
  template <typename T>
  void optional(std::string_view name, const T& value) {
    if (!(value == T{})) required(name, value);
  }
  void derived(std::string_view name, const auto& compute) { required(name, compute()); }
};

// Passes over fields that it does not know: a later release may add some to the same schema.
struct Decoder {
  const Json& object;
  Derived treatment;
  std::vector<std::function<void()>> verifications;  // For when all fields have been read.

  template <typename T>
  void required(std::string_view name, T& value) const {
    decode(object.at(name), value, treatment);
  }
  template <typename T>
  void optional(std::string_view name, T& value) const {
    if (const Json* member = object.find(name)) decode(*member, value, treatment);
  }
  void derived(std::string_view name, auto compute) {
    if (treatment == Derived::ignored) return;
    verifications.emplace_back([this, name, compute] {
      decltype(compute()) stated{};
      required(name, stated);
      if (stated == compute()) return;
      object.at(name).refuse("contradicts the results, which give " +
                             print_json(encode(compute())));
    });
  }
};

template <typename T>
Json encode(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return Json::of_bool(value);
  } else if constexpr (std::is_integral_v<T>) {
    return Json::of_count(value);
  } else if constexpr (std::is_same_v<T, double>) {
    return Json::of_real(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Json::of_string(value);
  } else if constexpr (std::is_enum_v<T>) {
    return Json::of_string(name_of(value));
  } else if constexpr (is_a<T, std::optional>) {
    return encode(*value);
  } else if constexpr (is_a<T, std::vector>) {
    Json list = Json::array();
    for (const auto& element : value) list.items.push_back(encode(element));
    return list;
  } else if constexpr (is_a<T, std::map>) {
    Json object = Json::object();
    for (const auto& [key, mapped] : value) object.add(fmt::format("{}", key), encode(mapped));
    return object;
  } else {
    Encoder encoder;
    fields(encoder, const_cast<T&>(value));  // An Encoder only reads.
    return std::move(encoder.object);
  }
}

template <typename Enum>
Enum decode_name(const Json& json) {
  std::vector<std::string> names;
  for (const Enum value : values_of(Enum{})) {
    if (names.emplace_back(name_of(value)) == json.as_string()) return value;
  }
  json.refuse("must be one of " + joined(names, ", "));
}

template <typename Key>
Key decode_key(const Json& member) {
  if constexpr (std::is_same_v<Key, std::string>) {
    return member.key;
  } else {
    Key cell = 0;
    std::from_chars(member.key.data(), member.key.data() + member.key.size(), cell);
    if (std::to_string(cell) != member.key) member.refuse("is not the number of a cell");
    return cell;
  }
}

template <typename T>
void decode(const Json& json, T& value, Derived derived) {
  if constexpr (std::is_same_v<T, bool>) {
    value = json.as_bool();
  } else if constexpr (std::is_integral_v<T>) {
    value = static_cast<T>(json.as_count());
    if (value != json.count) json.refuse("is too large");
  } else if constexpr (std::is_same_v<T, double>) {
    value = json.as_real();
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = json.as_string();
  } else if constexpr (std::is_enum_v<T>) {
    value = decode_name<T>(json);
  } else if constexpr (is_a<T, std::optional>) {
    decode(json, value.emplace(), derived);
  } else if constexpr (is_a<T, std::vector>) {
    for (const Json& element : json.elements()) decode(element, value.emplace_back(), derived);
  } else if constexpr (is_a<T, std::map>) {
    for (const Json& member : json.members()) {
      decode(member, value[decode_key<typename T::key_type>(member)], derived);
    }
  } else {
    Decoder decoder{json, derived};
    fields(decoder, value);
    for (const auto& verify : decoder.verifications) verify();
  }
}

void require_known_schema(const Json& root) {
  if (root.kind != Json::Kind::object || !root.find("schema_version")) {
    throw JsonError(root.begin, "not a hip-conform report: it has no \"schema_version\"");
  }
  const Json& version = root.at("schema_version");
  if (version.as_count() != report_schema_version) {
    version.refuse(fmt::format("is {}, but this release reads version {}{}", version.count,
                               report_schema_version,
                               version.count > 0 ? ": use a newer hip-conform" : ""));
  }
}

Report decode_report(std::string_view text, std::string_view source, Derived derived) try {
  const Json root = parse_json(text);
  require_known_schema(root);
  Report report;
  decode(root, report, derived);
  return report;
} catch (const JsonError& error) {
  refuse_json(source, text, error);
}

}  // namespace

std::string to_json_text(const Report& report) { return print_json(encode(report), 4) + '\n'; }

std::string to_json_line(const Report& report) { return print_json(encode(report)); }

std::string to_json_line(const CheckResult& result) { return print_json(encode(result)); }

Report parse_report(std::string_view text, std::string_view source) {
  return decode_report(text, source, Derived::ignored);
}

Report parse_signed_report(std::string_view text, std::string_view source) {
  return decode_report(text, source, Derived::verified);
}

CheckResult parse_check_result(std::string_view text) try {
  CheckResult result;
  decode(parse_json(text), result, Derived::ignored);
  return result;
} catch (const JsonError& error) {
  refuse_json("check result", text, error);
}

Report read_report(const std::filesystem::path& path) {
  Report report = parse_report(read_file(path, json_max_bytes), path.string());
  if (const auto flaw = contradiction_in(report)) {
    throw InputError(fmt::format("{}: {}", path.string(), clipped(*flaw, 400)));
  }
  return report;
}

}  // namespace hipconform
