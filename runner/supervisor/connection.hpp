#pragma once

#include <poll.h>

#include <optional>
#include <string>
#include <utility>

#include "base/descriptor.hpp"
#include "runner/worker/protocol.hpp"

namespace hipconform {

// The supervisor's end of the socket to a worker. No call blocks.
class Connection {
 public:
  explicit Connection(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

  // Reads nothing. A reply that had already left the socket would not wake poll(2).
  void send(const Request& request);

  // Writes what is left of the request, and reads what has come. False once the worker has closed
  // its end.
  bool exchange_bytes();
  // The next reply, if all of it has been read.
  std::optional<Reply> next_reply() { return take_reply(inbox_); }

  // What to wait for before the next exchange.
  pollfd awaited_events() const;

 private:
  void write_some();

  Descriptor socket_;
  std::string outbox_;
  std::string inbox_;
};

}  // namespace hipconform
