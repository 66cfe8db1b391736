// JSON text to Json and back, by nlohmann/json's parser and string escaper.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <streambuf>

#include "reports/json/json.hpp"

namespace hipconform {
namespace {

// Feeds the parser, and tells how far it has read.
class Source : public std::streambuf {
 public:
  explicit Source(std::string_view text) {
    char* const first = const_cast<char*>(text.data());  // A get area is never written to.
    setg(first, first, first + text.size());
  }
  std::size_t offset() const { return static_cast<std::size_t>(gptr() - eback()); }
};

// The parser's SAX interface.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, const Source& source) : text_(text), source_(source) {}

  bool null() { return place(located({})); }
  bool boolean(bool value) { return place(located(Json::of_bool(value))); }
  bool number_unsigned(std::uint64_t value) { return place(located(Json::of_count(value))); }
  bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_float(double value, const std::string&) {
    return place(located(Json::of_real(value)));
  }
  bool string(const std::string& value) { return place(located(Json::of_string(value))); }
  static bool binary(const nlohmann::json::binary_t&) { return false; }
  bool start_object(std::size_t) { return open(Json::object()); }
  bool start_array(std::size_t) { return open(Json::array()); }
  bool end_array() { return close(); }
  bool end_object() {
    refuse_repeated_key(open_.back());
    return close();
  }
  bool key(std::string& name) {
    key_ = std::move(name);
    key_begin_ = opening_quote();
    return true;
  }

  [[noreturn]] bool parse_error(std::size_t, const std::string&,
                                const nlohmann::json::exception& error) const {
    std::string message = error.what();
    const std::size_t gist = message.find(" - ");
    message.erase(0, gist == std::string::npos ? message.find("] ") + 2 : gist + 3);
    if (message.starts_with("unexpected end")) message = "the text ends early: is it truncated?";
    if (message.starts_with("unexpected '}'") || message.starts_with("unexpected ']'")) {
      message += " (is there a comma after the last item?)";
    }
    throw JsonError(std::max<std::size_t>(source_.offset(), 1) - 1, "not valid JSON: " + message);
  }

  Json take_root() { return std::move(root_); }

 private:
  // Inside a string a quote always follows a backslash, and the opening one never does.
  std::size_t opening_quote() const {
    std::size_t at = text_.rfind('"', source_.offset() - 2);
    while (at > 0 && text_[at - 1] == '\\') at = text_.rfind('"', at - 1);
    return at;
  }

  Json located(Json value) {
    value.end = source_.offset();
    value.begin = value.kind == Json::Kind::string ? opening_quote() : value.end - 1;
    if (value.kind == Json::Kind::count && !open_.empty()) {  // The parser has read one byte more.
      --value.end;
      value.begin = value.end - std::to_string(value.count).size();
    }
    value.item_begin = value.begin;
    if (++values_ > json_max_values) {
      throw JsonError(value.begin,
                      fmt::format("more than the limit of {} values", json_max_values));
    }
    if (!open_.empty() && open_.back().kind == Json::Kind::object) {
      value.key = std::move(key_);
      value.item_begin = key_begin_;
    }
    return value;
  }

  bool place(Json value) {
    (open_.empty() ? root_ : open_.back().items.emplace_back()) = std::move(value);
    return true;
  }

  bool open(Json container) {
    if (open_.size() == json_max_depth) {
      throw JsonError(source_.offset() - 1,
                      fmt::format("nested deeper than the limit of {} levels", json_max_depth));
    }
    open_.push_back(located(std::move(container)));
    return true;
  }

  bool close() {
    Json container = std::move(open_.back());
    open_.pop_back();
    container.end = source_.offset();
    return place(std::move(container));
  }

  // Readers disagree on which of two equal keys counts, and a signed report must have one meaning.
  static void refuse_repeated_key(const Json& object) {
    std::vector<const Json*> members;
    members.reserve(object.items.size());
    for (const Json& member : object.items) members.push_back(&member);
    std::ranges::sort(members, {}, [](const Json* m) { return std::tie(m->key, m->item_begin); });
    const auto repeated = std::ranges::adjacent_find(members, {}, &Json::key);
    if (repeated != members.end()) repeated[1]->refuse("is given twice");
  }

  std::string_view text_;
  const Source& source_;
  std::vector<Json> open_;
  Json root_;
  std::string key_;
  std::size_t key_begin_ = 0;
  std::size_t values_ = 0;
};

std::string quoted(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void print(std::string& out, const Json& value, unsigned open_levels, unsigned indent);

void print_container(std::string& out, const Json& value, unsigned open_levels, unsigned indent) {
  const bool is_object = value.kind == Json::Kind::object;
  const bool flat = std::ranges::all_of(value.items, [](const Json& i) { return i.items.empty(); });
  const bool one_line =
      open_levels == 0 || value.items.empty() || (flat && (!is_object || open_levels == 1));
  out += is_object ? '{' : '[';
  for (const Json& item : value.items) {
    if (&item != value.items.data()) out += one_line ? ", " : ",";
    if (!one_line) out.append("\n").append(indent + 2, ' ');
    if (is_object) out.append(quoted(item.key)).append(": ");
    print(out, item, one_line ? 0 : open_levels - 1, indent + 2);
  }
  if (!one_line) out.append("\n").append(indent, ' ');
  out += is_object ? '}' : ']';
}

void print(std::string& out, const Json& value, unsigned open_levels, unsigned indent) {
  switch (value.kind) {
    case Json::Kind::null: out += "null"; break;
    case Json::Kind::boolean: out += value.count != 0 ? "true" : "false"; break;
    case Json::Kind::count: out += std::to_string(value.count); break;
    case Json::Kind::real: out += fmt::format("{}", value.real); break;
    case Json::Kind::string: out += quoted(value.text); break;
    case Json::Kind::array:
    case Json::Kind::object: print_container(out, value, open_levels, indent); break;
  }
}

}  // namespace

Json parse_json(std::string_view text, JsonComments comments) {
  if (text.size() > json_max_bytes) {
    throw JsonError(0, fmt::format("larger than the limit of {} bytes", json_max_bytes));
  }
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos)
    throw JsonError(0, "it is empty");
  // The parser would take a zero byte for the end of the text.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw JsonError(zero, "not JSON in UTF-8: it holds a zero byte (is it binary, or UTF-16?)");
  }
  Source source(text);
  std::istream stream(&source);
  TreeBuilder builder(text, source);
  nlohmann::json::sax_parse(stream, &builder, nlohmann::json::input_format_t::json, /*strict=*/true,
                            /*ignore_comments=*/comments == JsonComments::allowed);
  return builder.take_root();
}

std::string print_json(const Json& value, unsigned open_levels) {
  std::string out;
  print(out, value, open_levels, 0);
  return out;
}

}  // namespace hipconform
