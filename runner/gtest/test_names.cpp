#include "runner/gtest/test_names.hpp"
#include "base/text.hpp"

#include <map>

namespace hipconform {

std::string test_name_of(const std::string& id) {
  static const std::map<char, const char*> words{{'+', "_plus"}, {'-', "_minus"}, {'*', "_times"},
                                                 {'/', "_over"}, {'=', "_eq"},    {'!', "_not"},
                                                 {'<', "_lt"},   {'>', "_gt"}};
  std::string name;
  bool in_operator = false;
  for (const char c : id.substr(id.find('/') + 1)) {
    const bool is_plain = is_name_character(c);
    in_operator =
        !is_plain && (in_operator || name.ends_with("operator") || name.ends_with("unary"));
    if (is_plain) {
      name += c;
    } else if (in_operator && words.contains(c)) {
      name += words.at(c);
    } else if (!name.ends_with('_')) {
      name += '_';
    }
  }
  return name;
}

}  // namespace hipconform
