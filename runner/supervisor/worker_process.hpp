#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "base/descriptor.hpp"
#include "base/stopwatch.hpp"
#include "runner/supervisor/connection.hpp"
#include "runner/worker/protocol.hpp"

namespace hipconform {

struct WorkerSettings {
  std::vector<std::string> environment;  // "NAME=value"
  double timeout_seconds = 0;
};

// How a request ended. After anything but `done`, the worker is gone.
struct Answer {
  enum class Kind { done, failed, crashed, hung };

  Kind kind;
  Reply reply;  // If it is done.
  std::string cause;
  int signal = 0;  // If one ended it.

  // The worker's own message, or such as "the compiler crashed with SIGSEGV".
  std::string explain(const std::string& subject) const {
    return kind == Kind::failed ? cause : subject + " " + cause;
  }
};

// The supervisor's end of a worker. It takes one request at a time, and never blocks on the worker.
class WorkerProcess {
 public:
  explicit WorkerProcess(const WorkerSettings& settings);
  ~WorkerProcess();
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;

  void send(const Request& request);
  bool is_busy() const { return busy_; }
  double share_done() const { return share_done_; }

  // The answer, once there is one.
  std::optional<Answer> poll();
  // Waits for it. Throws if the run is interrupted first.
  Answer await();

  // Sends SIGKILL without waiting, so that several workers can exit at the same time.
  void kill() const;

  // Sleeps until one of them may have news, or for a tenth of a second.
  static void wait_for_any(const std::vector<const WorkerProcess*>& workers);

 private:
  Answer end(Answer::Kind kind, std::string cause, int signal = 0);
  int stop();
  std::string output_tail() const;

  double timeout_seconds_;
  pid_t pid_ = -1;
  Connection connection_;
  Descriptor output_;  // Its stdout and stderr.
  bool busy_ = false;
  double share_done_ = 0;
  Stopwatch silence_;
};

}  // namespace hipconform
