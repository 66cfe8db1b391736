#pragma once

#include <charconv>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace hipconform {

// What the supervisor and a worker send each other: a list of byte strings, read in the order
// written.
class Message {
 public:
  template <class... Fields>
  static Message of(const Fields&... fields) {
    Message message;
    (message.add(fields), ...);
    return message;
  }

  Message& add(std::string_view field);
  Message& add(const std::vector<std::string>& list);
  template <class Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  Message& add(Number number) {
    return add(std::string_view(reinterpret_cast<const char*>(&number), sizeof number));
  }

  // These throw std::runtime_error if the next field is missing or of another kind.
  std::string text();
  std::vector<std::string> list();
  template <class Number>
  Number number() {
    const std::string field = text();
    if (field.size() != sizeof(Number)) throw std::runtime_error("a worker's message is garbled");
    Number value;
    field.copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  bool at_end() const { return position_ == bytes_.size(); }

  // For a stream. unframe() takes one whole message off the front of `stream`, if it has one.
  std::string framed() const;
  static std::optional<Message> unframe(std::string& stream);

 private:
  std::string bytes_;
  std::size_t position_ = 0;
};

}  // namespace hipconform
