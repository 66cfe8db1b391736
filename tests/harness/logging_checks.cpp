// A catalogue of procedures that write to the file "log" when they start and end, and in which
// process.
#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <thread>

#include "runner/cli/command_line.hpp"
#include "suites/harness/suite.hpp"
#include "suites/harness/tally.hpp"

namespace hipconform {
namespace {

void log_event(const std::string& event, const std::string& name) {
  std::ofstream("log", std::ios::app) << fmt::format("{} {} {}\n", event, name, ::getpid());
}

Check& add(Suite& suite, const std::string& name, const std::function<void()>& work) {
  const auto procedure = [=](Session&) {
    log_event("start", name);
    work();
    log_event("end", name);
    Tally tally(1);
    tally.count_right();
    return tally.concluded();
  };
  return suite.add(name, {.rule = {"it runs", "none"}, .procedure = procedure, .cost = 1});
}

void linger() { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }

// Two checks that call this both end only if they run at the same time.
void meet(const std::string& own, const std::string& other) {
  std::ofstream(own).put('\n');
  while (!std::filesystem::exists(other)) linger();
}

Catalogue logging_catalogue() {
  Suite suite("log");
  add(suite, "meets_second", [] { meet("first", "second"); });
  add(suite, "meets_first", [] { meet("second", "first"); });
  add(suite, "crash", [] { std::abort(); });
  for (const std::string number : {"1", "2", "3"}) {
    add(suite, "shared" + number, linger);
    add(suite, "alone" + number, linger).exclusive_use = ExclusiveUse::device;
    add(suite, "alone_on_host" + number, linger).exclusive_use = ExclusiveUse::device_and_host;
    add(suite, "fresh" + number, linger).fresh_process = true;
  }
  for (const std::string name : {"gives_up1", "gives_up2"}) {
    Check& check = add(suite, name, [] {});
    check.fresh_process = true;
    check.procedure = [logged = check.procedure](Session& session) {
      session.leave_process_fresh();
      return logged(session);
    };
  }
  return Catalogue(suite.take_checks());
}

}  // namespace
}  // namespace hipconform

int main(int argc, char** argv) {
  return hipconform::run_command_line(argc, argv, hipconform::logging_catalogue);
}
