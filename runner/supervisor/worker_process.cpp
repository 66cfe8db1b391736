#include "runner/supervisor/worker_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "runner/supervisor/interrupt.hpp"
#include "runner/worker/protocol.hpp"
#include "runner/worker/serve.hpp"

namespace hipconform {
namespace {

[[noreturn]] void fail_to_start(int error) {
  throw std::system_error(error, std::generic_category(), "cannot start a worker");
}

// Its own process group keeps the terminal's Ctrl-C for the supervisor alone.
pid_t spawn_worker(std::vector<std::string> environment, int socket, int output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, socket, worker_socket);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::string name = "hip-conform";
  std::string role = worker_argument;
  std::array<char*, 3> arguments{name.data(), role.data(), nullptr};
  std::vector<char*> variables(environment.size() + 1);
  for (std::size_t i = 0; i < environment.size(); ++i) variables[i] = environment[i].data();
  pid_t pid = -1;
  const int error = ::posix_spawn(&pid, "/proc/self/exe", &actions, &attributes, arguments.data(),
                                  variables.data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) fail_to_start(error);
  return pid;
}

}  // namespace

WorkerProcess::WorkerProcess(const WorkerSettings& settings)
    : timeout_seconds_(settings.timeout_seconds), output_(::memfd_create("worker", MFD_CLOEXEC)) {
  std::array<int, 2> ends{};
  if (!output_.is_open() || ::fcntl(output_.number(), F_SETFL, O_APPEND) != 0 ||
      ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_to_start(errno);
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  pid_ = spawn_worker(settings.environment, far_end.number(), output_.number());
}

WorkerProcess::~WorkerProcess() { stop(); }

void WorkerProcess::send(const Message& request) {
  outbox_ = request.framed();
  busy_ = true;
  share_done_ = 0;
  silence_.lap();
  // What it printed for earlier requests must not be taken for the cause of a crash in this one.
  std::ignore = ::ftruncate(output_.number(), 0);
  exchange_bytes();
}

// False once the worker has closed its end.
bool WorkerProcess::exchange_bytes() {
  if (!outbox_.empty()) {
    const ssize_t sent =
        ::send(socket_.number(), outbox_.data(), outbox_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent > 0) outbox_.erase(0, sent);
  }
  std::array<char, 65536> chunk;
  for (;;) {
    const ssize_t count = ::recv(socket_.number(), chunk.data(), chunk.size(), MSG_DONTWAIT);
    if (count <= 0) return count < 0 && (errno == EAGAIN || errno == EINTR);
    inbox_.append(chunk.data(), count);
  }
}

std::optional<Answer> WorkerProcess::poll() {
  if (!busy_) return std::nullopt;
  const bool connected = exchange_bytes();
  while (std::optional<Message> message = Message::unframe(inbox_)) {
    silence_.lap();
    const auto kind = message->number<Reply>();
    if (kind == Reply::failed) return end(Answer::Kind::failed, message->text());
    if (kind == Reply::done) {
      busy_ = false;
      return Answer{Answer::Kind::done, std::move(*message)};
    }
    share_done_ = message->number<double>();
  }
  if (!connected) {
    const int status = stop();
    return end(Answer::Kind::crashed,
               WIFSIGNALED(status)
                   ? fmt::format("crashed with SIG{}", ::sigabbrev_np(WTERMSIG(status)))
                   : fmt::format("ended with status {}", WEXITSTATUS(status)));
  }
  if (silence_.seconds() < timeout_seconds_) return std::nullopt;
  return end(Answer::Kind::hung,
             fmt::format("hung: it made no progress for {} s (see --timeout)", timeout_seconds_));
}

Answer WorkerProcess::await() {
  for (;;) {
    if (std::optional<Answer> answer = poll()) return std::move(*answer);
    if (is_interrupted()) throw std::runtime_error("interrupted before any check ran");
    wait_for_any({this});
  }
}

void WorkerProcess::wait_for_any(const std::vector<const WorkerProcess*>& workers) {
  std::vector<pollfd> watched;
  for (const WorkerProcess* worker : workers) {
    const auto events = static_cast<short>(worker->outbox_.empty() ? POLLIN : POLLIN | POLLOUT);
    if (worker->busy_) watched.push_back({worker->socket_.number(), events, 0});
  }
  if (!watched.empty()) ::poll(watched.data(), watched.size(), 100);
}

Answer WorkerProcess::end(Answer::Kind kind, std::string cause) {
  stop();
  busy_ = false;
  const std::string words = last_words();
  return {kind, {}, words.empty() ? std::move(cause) : cause + ": " + words};
}

// The wait status. A process stuck inside a GPU driver may never die, so the wait has an end.
int WorkerProcess::stop() {
  int status = 0;
  if (pid_ < 0) return status;
  ::kill(-pid_, SIGKILL);
  for (const Stopwatch wait; ::waitpid(pid_, &status, WNOHANG) == 0 && wait.seconds() < 5;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  pid_ = -1;
  return status;
}

std::string WorkerProcess::last_words() const {
  constexpr off_t most = 1500;
  const off_t size = ::lseek(output_.number(), 0, SEEK_END);
  std::string words(most, '\0');
  const ssize_t count =
      ::pread(output_.number(), words.data(), most, std::max<off_t>(size - most, 0));
  words.resize(std::max<ssize_t>(count, 0));
  words.erase(words.find_last_not_of(" \n") + 1);
  return words;
}

}  // namespace hipconform
