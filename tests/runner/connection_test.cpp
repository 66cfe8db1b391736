#include "runner/supervisor/connection.hpp"

#include <gmock/gmock.h>
#include <sys/socket.h>

#include <array>

namespace hipconform {
namespace {

class Connections : public ::testing::Test {
 protected:
  void SetUp() override {
    std::array<int, 2> ends{};
    ASSERT_EQ(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
    supervisor = Connection(Descriptor(ends[0]));
    worker = Descriptor(ends[1]);
  }

  bool wakes_at_once() const {
    pollfd events = supervisor.awaited_events();
    return ::poll(&events, 1, 0) == 1;
  }

  Connection supervisor;
  Descriptor worker;
};

TEST_F(Connections, AReplyThatComesBeforeSendReturnsStillWakesTheSupervisor) {
  EXPECT_FALSE(wakes_at_once());
  ASSERT_TRUE(worker.write_all(encode_message(Reply(DeviceOpened{}))));
  supervisor.send(Execute{.id = "a/b"});
  EXPECT_TRUE(wakes_at_once());
  EXPECT_TRUE(supervisor.exchange_bytes());
  EXPECT_TRUE(std::holds_alternative<DeviceOpened>(supervisor.next_reply().value()));
  EXPECT_FALSE(wakes_at_once());
}

TEST_F(Connections, ARequestLargerThanTheSocketsBufferArrivesWhole) {
  const std::string id(std::size_t{1} << 22, 'a');
  supervisor.send(Execute{.id = id});
  EXPECT_NE(supervisor.awaited_events().events & POLLOUT, 0);
  std::string stream;
  std::optional<Request> request;
  while (!(request = take_request(stream))) {
    std::array<char, 65536> chunk{};
    const ssize_t count = ::recv(worker.number(), chunk.data(), chunk.size(), MSG_DONTWAIT);
    ASSERT_GT(count, 0);
    stream.append(chunk.data(), count);
    ASSERT_TRUE(supervisor.exchange_bytes());
  }
  EXPECT_TRUE(std::get<Execute>(*request).id == id);
  EXPECT_EQ(supervisor.awaited_events().events, POLLIN);
}

TEST_F(Connections, TheLastReplyOfAWorkerThatHasExitedIsKept) {
  ASSERT_TRUE(worker.write_all(encode_message(Reply(Failure{"no device"}))));
  worker = Descriptor();
  EXPECT_FALSE(supervisor.exchange_bytes());
  EXPECT_EQ(std::get<Failure>(supervisor.next_reply().value()).cause, "no device");
}

}  // namespace
}  // namespace hipconform
