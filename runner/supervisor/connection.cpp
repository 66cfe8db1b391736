#include "runner/supervisor/connection.hpp"

#include <sys/socket.h>

#include <array>
#include <cerrno>

namespace hipconform {

void Connection::send(const Request& request) {
  outbox_ = encode_message(request);
  write_some();
}

bool Connection::exchange_bytes() {
  write_some();
  std::array<char, 65536> chunk;
  for (;;) {
    const ssize_t count = ::recv(socket_.number(), chunk.data(), chunk.size(), MSG_DONTWAIT);
    if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
    inbox_.append(chunk.data(), count);
  }
}

pollfd Connection::awaited_events() const {
  return {socket_.number(), static_cast<short>(outbox_.empty() ? POLLIN : POLLIN | POLLOUT), 0};
}

void Connection::write_some() {
  if (outbox_.empty()) return;
  const ssize_t sent =
      ::send(socket_.number(), outbox_.data(), outbox_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent > 0) outbox_.erase(0, sent);
}

}  // namespace hipconform
