#include "runner/supervisor/worker_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "base/process.hpp"
#include "runner/supervisor/interrupt.hpp"
#include "runner/worker/serve.hpp"

namespace hipconform {

WorkerProcess::WorkerProcess(const WorkerSettings& settings)
    : timeout_seconds_(settings.timeout_seconds), output_(::memfd_create("worker", MFD_CLOEXEC)) {
  std::array<int, 2> ends{};
  if (!output_.is_open() || ::fcntl(output_.number(), F_SETFL, O_APPEND) != 0 ||
      ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  }
  connection_ = Connection(Descriptor(ends[0]));
  const Descriptor far_end(ends[1]);
  pid_ = spawn({.arguments = {"hip-conform", worker_argument},
                .executable = "/proc/self/exe",
                .environment = settings.environment,
                .descriptors = {{STDOUT_FILENO, output_.number()},
                                {STDERR_FILENO, output_.number()},
                                {worker_socket, far_end.number()}},
                // So that the terminal's Ctrl-C reaches the supervisor alone.
                .own_process_group = true});
}

WorkerProcess::~WorkerProcess() { stop(); }

void WorkerProcess::send(const Request& request) {
  busy_ = true;
  share_done_ = 0;
  silence_.lap();
  // What it printed for earlier requests must not be taken for the cause of a crash in this one.
  std::ignore = ::ftruncate(output_.number(), 0);
  connection_.send(request);
}

std::optional<Answer> WorkerProcess::poll() {
  if (!busy_) return std::nullopt;
  const bool connected = connection_.exchange_bytes();
  while (std::optional<Reply> reply = connection_.next_reply()) {
    silence_.lap();
    if (auto* failure = std::get_if<Failure>(&*reply)) {
      return end(Answer::Kind::failed, std::move(failure->cause));
    }
    const auto* heartbeat = std::get_if<Heartbeat>(&*reply);
    if (heartbeat == nullptr) {
      busy_ = false;
      return Answer{Answer::Kind::done, std::move(*reply)};
    }
    share_done_ = heartbeat->share_done;
  }
  if (!connected) {
    const int status = stop();
    if (!WIFSIGNALED(status))
      return end(Answer::Kind::crashed, fmt::format("exited with status {}", WEXITSTATUS(status)));
    const int signal = WTERMSIG(status);
    return end(Answer::Kind::crashed, fmt::format("crashed with SIG{}", ::sigabbrev_np(signal)),
               signal);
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
    if (worker->busy_) watched.push_back(worker->connection_.awaited_events());
  }
  if (!watched.empty()) ::poll(watched.data(), watched.size(), 100);
}

Answer WorkerProcess::end(Answer::Kind kind, std::string cause, int signal) {
  stop();
  busy_ = false;
  const std::string output = output_tail();
  return {kind, {}, output.empty() ? std::move(cause) : cause + ": " + output, signal};
}

void WorkerProcess::kill() const {
  if (pid_ >= 0) ::kill(-pid_, SIGKILL);
}

// The wait status. A process stuck inside a GPU driver may never die, so the wait has an end.
int WorkerProcess::stop() {
  int status = 0;
  if (pid_ < 0) return status;
  kill();
  for (const Stopwatch wait; ::waitpid(pid_, &status, WNOHANG) == 0 && wait.seconds() < 5;) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  pid_ = -1;
  return status;
}

std::string WorkerProcess::output_tail() const {
  constexpr off_t max_length = 1500;
  const off_t size = ::lseek(output_.number(), 0, SEEK_END);
  std::string output(max_length, '\0');
  const ssize_t count =
      ::pread(output_.number(), output.data(), max_length, std::max<off_t>(size - max_length, 0));
  output.resize(std::max<ssize_t>(count, 0));
  output.erase(output.find_last_not_of(" \n") + 1);
  return output;
}

}  // namespace hipconform
