#include "runner/worker/serve.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "base/descriptor.hpp"
#include "base/files.hpp"
#include "base/host.hpp"
#include "base/stopwatch.hpp"
#include "runner/jit/compiler.hpp"
#include "runner/jit/file_recorder.hpp"
#include "runner/user/checks_file.hpp"
#include "runner/worker/canary.hpp"
#include "runner/worker/executor.hpp"

namespace hipconform {
namespace {

class Server {
 public:
  explicit Server(MakeCatalogue make_catalogue) : make_catalogue_(make_catalogue) {}

  [[noreturn]] void serve() {
    for (;;) {
      try {
        send(std::visit([this](const auto& request) -> Reply { return answer(request); },
                        receive()));
      } catch (const std::exception& error) {
        // After an error a GPU runtime cannot be trusted, not even to shut down.
        send(Failure{error.what()});
        std::_Exit(EXIT_FAILURE);
      }
    }
  }

 private:
  Request receive() {
    std::array<char, 65536> chunk;
    for (;;) {
      if (std::optional<Request> request = take_request(inbox_)) return std::move(*request);
      const ssize_t count = ::read(socket_.number(), chunk.data(), chunk.size());
      if (count > 0) inbox_.append(chunk.data(), count);
      if (count == 0 || (count < 0 && errno != EINTR)) std::_Exit(EXIT_SUCCESS);
    }
  }

  void send(const Reply& reply) {
    if (!socket_.write_all(encode_message(reply))) std::_Exit(EXIT_FAILURE);
    since_sent_.lap();
  }

  static DeviceList answer(const ListDevices& request) {
    return {GpuRuntime(request.vendor, request.runtime).devices()};
  }

  static ToolchainInfo answer(const Identify& request) { return identify(request.toolchain); }

  Compiled answer(const Compile& request) {
    if (!request.toolchain.offline_compiler.empty())
      return compile_offline(request.toolchain, request.job);
    if (!compiler_) compiler_.emplace(request.toolchain);
    const FileRecorder recorder;
    return {compiler_->compile(request.job), recorder.files()};
  }

  static Disassembled answer(const Disassemble& request) {
    return {disassemble_with_lines(request.toolchain.comgr,
                                   read_file(request.code_object, max_code_object_bytes),
                                   request.arch, request.kernel)};
  }

  DeviceOpened answer(const OpenDevice& request) {
    catalogue_.emplace(make_catalogue_());
    if (!request.config.checks_files.empty())
      catalogue_ = with_user_checks(*catalogue_, request.config.checks_files);
    const auto on_progress = [this](double share_done) {
      if (since_sent_.seconds() > 0.1) send(Heartbeat{share_done});
    };
    const auto build = [this](const std::vector<Program>& programs) {
      send(ProgramsWanted{programs});
      return std::get<ProgramsBuilt>(receive()).programs;
    };
    executor_.emplace(request.config, on_progress, build);
    return {};
  }

  CanaryPassed answer(const RunCanary& request) {
    return {run_canary(executor_.value().device(),
                       read_file(request.code_object, max_code_object_bytes)),
            loaded_libraries()};
  }

  Executed answer(const Execute& request) {
    const Check& check = catalogue_.value().at(request.id);
    CheckResult result = executor_.value().execute(check, request);
    return {std::move(result), executor_->take_damaged_cache_entries(), executor_->take_seconds(),
            executor_->units(), executor_->left_process_fresh()};
  }

  static Failure answer(const ProgramsBuilt&) {
    throw std::logic_error("no check waits for programs");
  }

  MakeCatalogue make_catalogue_;
  Descriptor socket_{worker_socket};
  std::string inbox_;
  Stopwatch since_sent_;
  std::optional<Compiler> compiler_;
  std::optional<Catalogue> catalogue_;
  std::optional<Executor> executor_;
};

}  // namespace

void serve_if_worker(int argc, const char* const* argv, MakeCatalogue make_catalogue) {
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
  Server(make_catalogue).serve();
}

}  // namespace hipconform
