#include "suites/harness/wave/jobs.hpp"

#include <algorithm>
#include <array>

#include "suites/harness/device/buffer.hpp"

namespace hipconform::wave {
namespace {

void draw_control_flow(std::span<Lane> wave, Participation participation, Random& random) {
  // A lane's choice follows one bit of its number, or chance, or is the same as all others'.
  const auto split = [&random]() -> std::uint64_t {
    constexpr std::array<std::uint64_t, 4> patterns{0, 0xaaaaaaaaaaaaaaaa, 0xffff0000ffff0000,
                                                    0xffffffff00000000};
    const std::uint64_t pick = random() % (patterns.size() + 2);
    return pick < patterns.size() ? patterns[pick] : random();
  };
  const std::uint64_t leaving = random() % 2 == 0 ? 0 : split();
  const std::uint64_t arm = split();
  const std::uint64_t group = participation == Participation::divergence_and_groups ? split() : 0;
  for (unsigned k = 0; k < wave.size(); ++k) {
    wave[k].path = (arm >> k & 1) != 0 ? Lane::second_arm : Lane::first_arm;
    if ((leaving >> k & 1) != 0) wave[k].path = Lane::returns_early;
    wave[k].trips = static_cast<std::uint16_t>(random() % (Lane::max_trips + 1));
    wave[k].group = group >> k & 1;
  }
}

// The tables of all the launches share three buffers, so the device is waited for only once.
void run_together(Device& device, std::span<const JobLaunch> launches,
                  std::vector<std::vector<Answer>>& answers) {
  std::vector<Lane> lanes;
  std::vector<std::uint64_t> masks;
  std::size_t answer_count = 0;
  for (const JobLaunch& launch : launches) {
    lanes.insert(lanes.end(), launch.job->lanes.begin(), launch.job->lanes.end());
    masks.insert(masks.end(), launch.masks.begin(), launch.masks.end());
    answer_count += launch.answer_count();
  }
  const Buffer<Lane> lane_table(device, lanes);
  const Buffer<std::uint64_t> mask_table(device, masks);
  const Buffer<Answer> answer_table(device, answer_count);
  DeviceAddress next_lane = lane_table.address();
  DeviceAddress next_mask = mask_table.address();
  DeviceAddress next_answer = answer_table.address();
  for (const JobLaunch& launch : launches) {
    const Dim3& block = launch.job->block;
    const auto threads = static_cast<std::uint32_t>(launch.job->lanes.size());
    start_kernel(
        device, launch.kernel, {{static_cast<std::uint32_t>(threads / size_of(block))}, block},
        hc::Tables{
            next_lane, next_mask, next_answer, threads, launch.type, {block.x, block.y, block.z}});
    next_lane += threads * sizeof(Lane);
    next_mask += launch.masks.size() * sizeof(std::uint64_t);
    next_answer += launch.answer_count() * sizeof(Answer);
  }
  device.synchronise();
  const std::vector<Answer> all = answer_table.read();
  std::span<const Answer> rest = all;
  for (const JobLaunch& launch : launches) {
    const std::span own = rest.first(launch.answer_count());
    answers.emplace_back(own.begin(), own.end());
    rest = rest.subspan(own.size());
  }
}

}  // namespace

Job full_waves(std::size_t count, const Platform& platform, const Filler& fill) {
  const std::uint32_t waves_per_block = count % 4 == 0 ? 4 : 1;
  Job job{{waves_per_block * platform.wave_size}, std::vector<Lane>(count * platform.wave_size)};
  for_each_wave(job.lanes, job.block, platform.wave_size,
                [&fill](std::span<Lane> wave, std::size_t) { fill(wave); });
  return job;
}

std::vector<Dim3> block_shapes(unsigned wave_size) {
  return {{1},     {wave_size / 2 + 3}, {wave_size + 5}, {3 * wave_size}, {1024}, {7, 11},
          {16, 8}, {5, 3, 7},           {4, 2, 16}};
}

std::vector<Job> shaped_blocks(Participation participation, const Platform& platform,
                               Random& random, const Filler& fill) {
  const std::size_t threads = platform.settings.depth == Depth::quick ? 512 : 8192;
  std::vector<Job> jobs;
  for (const Dim3& block : block_shapes(platform.wave_size)) {
    const std::size_t size = size_of(block);
    if (participation == Participation::full_waves && size % platform.wave_size != 0) continue;
    const std::size_t blocks = threads / std::max<std::size_t>(size, platform.wave_size) + 1;
    Job& job = jobs.emplace_back(block, std::vector<Lane>(blocks * size));
    for_each_wave(job.lanes, block, platform.wave_size, [&](std::span<Lane> wave, std::size_t) {
      if (participation != Participation::full_waves)
        draw_control_flow(wave, participation, random);
      fill(wave);
    });
  }
  return jobs;
}

std::vector<std::vector<Answer>> run_jobs(Device& device, std::span<const JobLaunch> launches) {
  constexpr std::size_t max_answers_at_once = 1 << 18;
  std::vector<std::vector<Answer>> answers;
  while (!launches.empty()) {
    std::size_t count = 0;
    for (std::size_t size = 0; count < launches.size() && size < max_answers_at_once; ++count)
      size += launches[count].answer_count();
    run_together(device, launches.first(count), answers);
    launches = launches.subspan(count);
  }
  return answers;
}

}  // namespace hipconform::wave
