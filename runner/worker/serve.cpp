#include "runner/worker/serve.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "reports/io/descriptor.hpp"
#include "reports/io/files.hpp"
#include "reports/json/report_json.hpp"
#include "runner/jit/compiler.hpp"
#include "runner/system/stopwatch.hpp"
#include "runner/worker/canary.hpp"
#include "runner/worker/executor.hpp"
#include "suites/catalogue.hpp"

namespace hipconform {
namespace {

class Server {
 public:
  [[noreturn]] void serve() {
    for (;;) {
      Message request = receive();
      Message reply = Message::of(Reply::done);
      try {
        answer(request, reply);
      } catch (const std::exception& error) {
        // After an error a GPU runtime cannot be trusted, not even to shut down.
        send(Message::of(Reply::failed, error.what()));
        std::_Exit(EXIT_FAILURE);
      }
      send(reply);
    }
  }

 private:
  Message receive() {
    std::array<char, 65536> chunk;
    for (;;) {
      if (std::optional<Message> message = Message::unframe(inbox_)) return std::move(*message);
      const ssize_t count = ::read(socket_.number(), chunk.data(), chunk.size());
      if (count > 0) inbox_.append(chunk.data(), count);
      if (count == 0 || (count < 0 && errno != EINTR)) std::_Exit(EXIT_SUCCESS);
    }
  }

  void send(const Message& message) {
    if (!socket_.write_all(message.framed())) std::_Exit(EXIT_FAILURE);
    since_sent_.lap();
  }

  void answer(Message& request, Message& reply) {
    switch (request.number<Request>()) {
      case Request::list_devices: list_devices(request, reply); break;
      case Request::identify: put(reply, identify(take_toolchain(request))); break;
      case Request::compile: compile(request, reply); break;
      case Request::open: open(request); break;
      case Request::run_canary: canary(request, reply); break;
      case Request::execute: execute(request, reply); break;
    }
  }

  static void list_devices(Message& request, Message& reply) {
    const auto vendor = request.number<Vendor>();
    for (const GpuInfo& gpu : GpuRuntime(vendor, request.text()).devices()) put(reply, gpu);
  }

  void compile(Message& request, Message& reply) {
    const Toolchain toolchain = take_toolchain(request);
    if (!compiler_) compiler_.emplace(toolchain);
    const BuiltProgram program = compiler_->compile(take_compile_job(request));
    reply.add(program.built).add(program.log).add(program.code_object);
  }

  void open(Message& request) {
    executor_.emplace(take_assignment(request), [this](double share_done) {
      if (since_sent_.seconds() > 0.1) send(Message::of(Reply::alive, share_done));
    });
  }

  void canary(Message& request, Message& reply) {
    reply.add(
        run_canary(executor_.value().device(), read_file(request.text(), largest_code_object)));
  }

  void execute(Message& request, Message& reply) {
    const std::string id = request.text();
    const Check* check = find_check(id);
    if (check == nullptr) throw std::logic_error("the worker has no check " + id);
    const Slice slice{request.number<unsigned>(), request.number<unsigned>()};
    std::vector<BuildOutcome> programs;
    while (!request.at_end()) programs.push_back(take_build_outcome(request));

    CheckResult result = executor_.value().execute(*check, slice, std::move(programs));
    result.id = id;
    reply.add(to_json_line(result)).add(executor_->take_damaged_cache_entries());
    for (const auto& [phase, seconds] : executor_->take_seconds()) reply.add(phase).add(seconds);
  }

  Descriptor socket_{worker_socket};
  std::string inbox_;
  Stopwatch since_sent_;
  std::optional<Compiler> compiler_;
  std::optional<Executor> executor_;
};

}  // namespace

void serve_if_worker(int argc, const char* const* argv) {
  if (argc != 2 || std::string_view(argv[1]) != worker_argument) return;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::prctl(PR_SET_NAME, "hip-conform-w");
  ::fcntl(worker_socket, F_SETFD, FD_CLOEXEC);
  // After a fault, a GPU runtime would write a core file of many gigabytes.
  const rlimit none{0, 0};
  ::setrlimit(RLIMIT_CORE, &none);
  // Sweeps make and drop tables of megabytes. Kept memory spares them the page faults.
  constexpr int largest_from_heap = 32 << 20;
  ::mallopt(M_MMAP_THRESHOLD, largest_from_heap);
  ::mallopt(M_TRIM_THRESHOLD, 4 * largest_from_heap);
  Server().serve();
}

}  // namespace hipconform
