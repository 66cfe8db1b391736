#include "runner/worker/message.hpp"

#include <cstdint>

namespace hipconform {
namespace {

using Length = std::uint64_t;

void append_field(std::string& bytes, std::string_view field) {
  const Length length = field.size();
  bytes.append(reinterpret_cast<const char*>(&length), sizeof length).append(field);
}

std::optional<std::string_view> first_field(std::string_view bytes) {
  Length length = 0;
  if (bytes.copy(reinterpret_cast<char*>(&length), sizeof length) < sizeof length ||
      bytes.size() - sizeof length < length) {
    return std::nullopt;
  }
  return bytes.substr(sizeof length, length);
}

}  // namespace

Message& Message::add(std::string_view field) {
  append_field(bytes_, field);
  return *this;
}

Message& Message::add(const std::vector<std::string>& list) {
  add(list.size());
  for (const std::string& field : list) add(field);
  return *this;
}

std::string Message::text() {
  const auto field = first_field(std::string_view(bytes_).substr(position_));
  if (!field) throw std::runtime_error("a worker's message is too short");
  position_ += sizeof(Length) + field->size();
  return std::string(*field);
}

std::vector<std::string> Message::list() {
  std::vector<std::string> fields;
  for (auto left = number<std::size_t>(); left > 0; --left) fields.push_back(text());
  return fields;
}

std::string Message::framed() const {
  std::string frame;
  append_field(frame, bytes_);
  return frame;
}

std::optional<Message> Message::unframe(std::string& stream) {
  const auto field = first_field(stream);
  if (!field) return std::nullopt;
  Message message;
  message.bytes_ = *field;
  stream.erase(0, sizeof(Length) + field->size());
  return message;
}

}  // namespace hipconform
