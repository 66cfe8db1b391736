#include "runner/worker/protocol.hpp"

#include <nlohmann/json.hpp>

#include "runner/worker/protocol_fields.hpp"

namespace hipconform {
namespace {

using Cbor = nlohmann::json;
using Length = std::uint64_t;

struct CborWriter {
  Cbor& object;

  void required(const char* name, const auto& value) { object[name] = value; }
  template <class T>
  void optional(const char* name, const T& value) {
    if (!(value == T{})) required(name, value);
  }
  template <class T>
  void optional(const char* name, const std::optional<T>& value) {
    if (value) required(name, *value);
  }
  void derived(const char*, const auto&) {}
};

struct CborReader {
  const Cbor& object;

  void required(const char* name, auto& value) const { object.at(name).get_to(value); }
  void optional(const char* name, auto& value) const {
    if (object.contains(name)) required(name, value);
  }
  template <class T>
  void optional(const char* name, std::optional<T>& value) const {
    if (object.contains(name)) required(name, value.emplace());
  }
  void derived(const char*, const auto&) const {}
};

template <class T>
concept HasFields = requires(CborReader& io, T& value) { fields(io, value); };

}  // namespace

// NOLINTBEGIN(misc-use-internal-linkage): nlohmann finds these two in the namespace of `T`.
template <HasFields T>
void to_json(Cbor& cbor, const T& value) {
  CborWriter writer{cbor};
  fields(writer, const_cast<T&>(value));  // A writer only reads.
}

template <HasFields T>
void from_json(const Cbor& cbor, T& value) {
  const CborReader reader{cbor};
  fields(reader, value);
}
// NOLINTEND(misc-use-internal-linkage)

namespace {

template <class Message>
std::string encode_variant(const Message& message) {
  Cbor cbor{{"kind", message.index()}};
  std::visit([&](const auto& body) { cbor["body"] = body; }, message);
  std::string bytes;
  Cbor::to_cbor(cbor, bytes);
  const Length length = bytes.size();
  return bytes.insert(0, reinterpret_cast<const char*>(&length), sizeof length);
}

template <class... Body>
std::optional<std::variant<Body...>> take_variant(std::string& stream,
                                                  std::type_identity<std::variant<Body...>>) {
  Length length = 0;
  if (stream.copy(reinterpret_cast<char*>(&length), sizeof length) < sizeof length ||
      stream.size() - sizeof length < length) {
    return std::nullopt;
  }
  const Cbor cbor = Cbor::from_cbor(std::string_view(stream).substr(sizeof length, length));
  stream.erase(0, sizeof length + length);
  using Message = std::variant<Body...>;
  constexpr std::array readers{+[](const Cbor& body) { return Message(body.get<Body>()); }...};
  return readers.at(cbor.at("kind").get<std::size_t>())(cbor.at("body"));
}

}  // namespace

std::string encode_message(const Request& request) { return encode_variant(request); }
std::string encode_message(const Reply& reply) { return encode_variant(reply); }

std::optional<Request> take_request(std::string& stream) {
  return take_variant(stream, std::type_identity<Request>());
}

std::optional<Reply> take_reply(std::string& stream) {
  return take_variant(stream, std::type_identity<Reply>());
}

}  // namespace hipconform
