#include "runner/supervisor/listing.hpp"

#include "runner/jit/diagnostics.hpp"
#include "runner/supervisor/compile_pool.hpp"
#include "runner/supervisor/setup.hpp"

namespace hipconform {

KernelListing list_kernel(RunRequest request,
                          const std::function<NamedKernel(const Platform&)>& make_kernel) {
  request.settings.compile_only = true;
  WorkerLauncher launcher(request.timeout_seconds);
  Cache cache(Cache::default_folder());
  const Setup setup = set_up(request, launcher, cache);
  const Toolchain& toolchain = setup.worker_config.toolchain;
  const Platform& platform = setup.worker_config.platform;

  NamedKernel kernel = make_kernel(platform);
  kernel.program.options.emplace_back("-gline-tables-only");
  if (kernel.program.bare) kernel.program.own.insert(0, setup.compile_config.headers.prefix);
  CodeObjectStore store;
  const BuildOutcome outcome =
      build_alone(kernel.program, setup.compile_config, toolchain, launcher, store, cache);
  if (!outcome.is_built()) throw std::runtime_error("it does not build: " + abridged(outcome.log));

  const std::unique_ptr<WorkerProcess> worker = launcher.start_worker(toolchain);
  worker->send(Disassemble{toolchain, platform.processor, outcome.code_object, kernel.name});
  Answer answer = worker->await();
  if (answer.kind != Answer::Kind::done) throw std::runtime_error(answer.explain("the worker"));
  return {platform.environment, std::get<Disassembled>(std::move(answer.reply)).instructions,
          built_in_header(toolchain)};
}

}  // namespace hipconform
