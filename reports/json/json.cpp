#include "reports/json/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace hipconform {

Json Json::of_bool(bool value) { return {.kind = Kind::boolean, .count = value}; }

Json Json::of_count(std::uint64_t value) { return {.kind = Kind::count, .count = value}; }

Json Json::of_real(double value) {
  if (std::isnan(value)) return of_string("nan");
  if (std::isinf(value)) return of_string(value > 0 ? "inf" : "-inf");
  return {.kind = Kind::real, .real = value};
}

Json Json::of_string(std::string_view value) {
  return {.kind = Kind::string, .text = std::string(value)};
}

Json Json::of_strings(const std::vector<std::string>& values) {
  Json list = array();
  for (const std::string& value : values) list.items.push_back(of_string(value));
  return list;
}

Json Json::array() { return {.kind = Kind::array}; }

Json Json::object() { return {.kind = Kind::object}; }

Json& Json::add(std::string_view name, Json value) {
  value.key = name;
  items.push_back(std::move(value));
  return *this;
}

bool Json::as_bool() const {
  if (kind != Kind::boolean) refuse("must be true or false");
  return count != 0;
}

std::uint64_t Json::as_count() const {
  if (kind != Kind::count) refuse("must be a whole number from 0 to 2^64 - 1, without quotes");
  return count;
}

double Json::as_real() const {
  if (kind == Kind::count) return static_cast<double>(count);
  if (text == "inf" || text == "-inf" || text == "nan") return std::strtod(text.c_str(), nullptr);
  if (kind != Kind::real) refuse("must be a number");
  return real;
}

const std::string& Json::as_string() const {
  if (kind != Kind::string) refuse("must be a string in double quotes");
  return text;
}

std::vector<std::string> Json::as_strings() const {
  std::vector<std::string> strings;
  for (const Json& element : elements()) strings.push_back(element.as_string());
  return strings;
}

const std::vector<Json>& Json::elements() const {
  if (kind != Kind::array) refuse("must be a list: [...]");
  return items;
}

const std::vector<Json>& Json::members() const {
  if (kind != Kind::object) refuse("must be an object: {...}");
  return items;
}

const Json* Json::find(std::string_view name) const {
  const auto member = std::ranges::find(members(), name, &Json::key);
  return member == items.end() ? nullptr : &*member;
}

const Json& Json::at(std::string_view name) const {
  const Json* member = find(name);
  if (member == nullptr) refuse(fmt::format("lacks \"{}\"", name));
  return *member;
}

void Json::allow_only(const std::vector<std::string_view>& names) const {
  for (const Json& member : members()) {
    if (std::ranges::find(names, member.key) != names.end()) continue;
    member.refuse("is not known here; use " + joined({names.begin(), names.end()}, ", "));
  }
}

void Json::refuse(std::string_view complaint) const {
  const std::string subject = key.empty() ? "this value" : '"' + clipped(key, 80) + '"';
  throw JsonError(item_begin, fmt::format("{} {}", subject, complaint));
}

void refuse_json(std::string_view source, std::string_view text, const JsonError& error) {
  const auto line = std::ranges::count(text.substr(0, error.offset()), '\n') + 1;
  throw InputError(fmt::format("{}:{}: {}", source, line, clipped(error.what(), 400)));
}

}  // namespace hipconform
