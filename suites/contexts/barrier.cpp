#include <fmt/core.h>

#include "embedded/contexts_files.hpp"
#include "suites/contexts/contexts.hpp"
#include "suites/harness/device/weak_memory.hpp"
#include "suites/harness/tally.hpp"
#include "suites/harness/wave/subject.hpp"

namespace hipconform::contexts {
namespace {

using namespace wave;

constexpr std::size_t blocks_per_shape = 8;

std::uint64_t barrier_cases(const Platform& platform) {
  std::uint64_t threads = 0;
  for (const Dim3& shape : block_shapes(platform.wave_size))
    threads += blocks_per_shape * size_of(shape);
  return threads;
}

CheckResult run_barrier(Session& session) {
  const Platform& platform = session.platform();
  Random random(platform.settings.seed);
  Tally tally(barrier_cases(platform));
  for (const Dim3& shape : block_shapes(platform.wave_size)) {
    const std::size_t size = size_of(shape);
    Job job{shape, std::vector<Lane>(blocks_per_shape * size)};
    for (Lane& lane : job.lanes) lane.value = random();
    const WeakMemory weak(session.device(), random());
    const std::vector<Answer> answers =
        run_job(session.device(), wave::JobLaunch{session.kernel("hc_barrier"), &job});
    for (std::size_t thread = 0; thread < answers.size(); ++thread) {
      const std::size_t writer = thread - thread % size + (thread + size / 2) % size;
      tally.compare(Mismatch::in_block_shape, job.lanes[writer].value, answers[thread].bits, [&] {
        return fmt::format("after __syncthreads() in a block of {}x{}x{}, what thread {} reads",
                           shape.x, shape.y, shape.z, thread % size);
      });
    }
  }
  return tally.concluded();
}

}  // namespace

void add_barrier(Suite& suite) {
  suite.add("barrier", {.covers = {suite.covered("__syncthreads")},
                        .rule = {"in a block of any shape, each thread sees after the barrier what "
                                 "the others wrote before it",
                                 "HIP"},
                        .programs =
                            [](const Platform&) {
                              return std::vector{wave::program_of(
                                  std::string(embedded_text(contexts_files(), "barrier.hip")))};
                            },
                        .procedure = run_barrier,
                        .min_cases = barrier_cases,
                        .procedure_mutants = {wrong_bit_in(0, "what is read after the barrier")}});
}

}  // namespace hipconform::contexts
