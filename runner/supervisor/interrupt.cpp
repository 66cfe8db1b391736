#include "runner/supervisor/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace hipconform {
namespace {

std::atomic<bool> interrupted = false;

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags = SA_RESTART;
  ::sigaction(SIGINT, &action, nullptr);
  ::sigaction(SIGTERM, &action, nullptr);
  // Under nohup, a hang-up must stay ignored.
  struct sigaction before{};
  ::sigaction(SIGHUP, nullptr, &before);
  if (before.sa_handler != SIG_IGN) ::sigaction(SIGHUP, &action, nullptr);
  // Nor may a closed pipe, as after `| head`, cost the report.
  std::signal(SIGPIPE, SIG_IGN);
}

bool is_interrupted() { return interrupted; }

}  // namespace hipconform
