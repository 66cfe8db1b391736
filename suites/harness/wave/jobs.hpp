#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "suites/harness/device/platform.hpp"
#include "suites/harness/device/shared_types.hpp"

// The inputs of cross-lane functions: each thread's operands and control flow.
// After the types that it uses.
#include "suites/harness/wave/wave_layout.h"

namespace hipconform::wave {

using hc::Answer;
using hc::Lane;

// The threads of one launch, block after block.
struct Job {
  Dim3 block;
  std::vector<Lane> lanes;
};

inline std::size_t size_of(const Dim3& block) { return std::size_t{block.x} * block.y * block.z; }

// Visits each wave with the index of its first thread. A block's last wave may be short.
template <class Lanes, class Visit>
void for_each_wave(Lanes& lanes, const Dim3& block, std::size_t wave_size, Visit visit) {
  for (std::size_t first = 0; first < lanes.size();) {
    const std::size_t count = std::min(wave_size, size_of(block) - first % size_of(block));
    visit(std::span(lanes).subspan(first, count), first);
    first += count;
  }
}

// Gives the lanes of one wave their operands.
using Filler = std::function<void(std::span<Lane> wave)>;

// `count` full waves, in which every lane makes every call.
Job full_waves(std::size_t count, const Platform& platform, const Filler& fill);

// Which lanes of a wave may call a function together.
enum class Participation { full_waves, divergence, divergence_and_groups };
// Blocks of one to three dimensions and of 1 to 1,024 threads, with drawn paths, trips and groups.
std::vector<Job> shaped_blocks(Participation participation, const Platform& platform,
                               Random& random, const Filler& fill);
std::vector<Dim3> block_shapes(unsigned wave_size);

struct JobLaunch {
  KernelHandle kernel;
  const Job* job;
  std::uint32_t type = 0;  // An index into the kernel's list of types.
  unsigned sites = 1;
  std::vector<std::uint64_t> masks;  // One for each answer, if the kernel reads them.

  std::size_t answer_count() const { return sites * job->lanes.size(); }
};

// For each launch, a row of answers for each of its sites, with one for each thread.
std::vector<std::vector<Answer>> run_jobs(Device& device, std::span<const JobLaunch> launches);

inline std::vector<Answer> run_job(Device& device, const JobLaunch& launch) {
  return run_jobs(device, {&launch, 1}).front();
}

}  // namespace hipconform::wave
