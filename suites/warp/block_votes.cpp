#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/warp_files.hpp"
#include "suites/harness/device/weak_memory.hpp"
#include "suites/harness/tally.hpp"
#include "suites/warp/warp.hpp"

namespace hipconform::warp {
namespace {

using namespace wave;

constexpr unsigned votes_in_a_row = 3;
constexpr std::size_t blocks_per_job = 12;

struct BlockVote {
  const char* name;
  const char* rule;
  std::uint64_t (*answer)(std::uint64_t true_lanes, std::uint64_t threads);
  bool counts;  // Otherwise any value but 0 stands for 1.
};

constexpr std::array<BlockVote, 3> block_votes{{
    {"__syncthreads_count", "Gives every thread the number in its block whose predicate is not 0",
     [](std::uint64_t true_lanes, std::uint64_t) { return true_lanes; }, true},
    {"__syncthreads_and",
     "Is not 0 if and only if each thread of the block has a predicate other than 0",
     [](std::uint64_t true_lanes, std::uint64_t threads) -> std::uint64_t {
       return true_lanes == threads;
     },
     false},
    {"__syncthreads_or",
     "Is not 0 if and only if a thread of the block has a predicate other than 0",
     [](std::uint64_t true_lanes, std::uint64_t) -> std::uint64_t { return true_lanes != 0; },
     false},
}};

// Each vote is by nobody, the last thread, any one thread or a drawn set, or by all but those.
void draw_votes(std::span<Lane> block, std::size_t number, Random& random) {
  for (Lane& lane : block) lane.argument = draw_true(random);
  for (unsigned vote = 0; vote < votes_in_a_row; ++vote) {
    const std::size_t pattern = (number + 3 * vote) % 8;
    const std::size_t chosen = random() % block.size();
    for (std::size_t k = 0; k < block.size(); ++k) {
      const std::array<bool, 4> patterns{false, k + 1 == block.size(), k == chosen,
                                         random() % 2 == 0};
      if (patterns[pattern / 2] != (pattern % 2 == 1)) block[k].value |= 1U << vote;
    }
  }
}

void judge_vote(const BlockVote& vote, const Dim3& shape, std::uint64_t true_lanes,
                std::span<const Answer> answers, Tally& tally) {
  const std::uint64_t expected = vote.answer(true_lanes, answers.size());
  for (std::size_t thread = 0; thread < answers.size(); ++thread) {
    const std::uint64_t actual = answers[thread].bits;

    // The kernel stores 32 bits, so a wider value is the poison that it never overwrote.
    if (vote.counts ? actual == expected : actual >> 32 == 0 && (actual != 0) == (expected != 0)) {
      tally.count_right();
      continue;
    }
    tally.count_wrong(Mismatch::wrong_result, actual, [&] {
      return Example{
          .inputs = {hex_bits(thread, 16), hex_bits(true_lanes, 16), hex_bits(answers.size(), 16)},
          .expected = hex_bits(expected, 64),
          .actual = hex_bits(actual, 64),

          .text = fmt::format("{} with {} true in a {}x{}x{} block, thread {}: {}, expected {}",
                              vote.name, true_lanes, shape.x, shape.y, shape.z, thread, actual,
                              expected)};
    });
  }
}

CheckResult run_vote(Session& session, const BlockVote& vote) {
  const KernelHandle kernel = session.kernel(fmt::format("hc{}", vote.name));
  Random random(session.platform().settings.seed);
  const std::vector<Dim3> shapes = block_shapes(session.platform().wave_size);
  std::uint64_t threads = 0;
  for (const Dim3& shape : shapes) threads += blocks_per_job * size_of(shape);
  Tally tally(votes_in_a_row * threads);
  for (const Dim3& shape : shapes) {
    const std::size_t size = size_of(shape);
    Job job{shape, std::vector<Lane>(blocks_per_job * size)};
    const auto block = [&](std::size_t k) { return std::span(job.lanes).subspan(k * size, size); };
    for (std::size_t k = 0; k < blocks_per_job; ++k) draw_votes(block(k), k, random);

    const WeakMemory weak(session.device(), random());
    const std::vector<Answer> answers = run_job(
        session.device(), wave::JobLaunch{.kernel = kernel, .job = &job, .sites = votes_in_a_row});
    for (std::size_t row = 0; row < votes_in_a_row * blocks_per_job; ++row) {
      const auto true_lanes = std::ranges::count_if(
          block(row % blocks_per_job),
          [row](const Lane& lane) { return (lane.value >> row / blocks_per_job & 1) != 0; });
      judge_vote(vote, shape, true_lanes, std::span(answers).subspan(row * size, size), tally);
    }
  }
  return tally.concluded();
}

// The vote as a single call, which is how the contexts suite takes it.
Subject single_call(const BlockVote& vote) {
  const auto jobs = [](const ValueType&, const Platform& platform, Random& random) {
    return shaped_blocks(Participation::full_waves, platform, random, [&](std::span<Lane> wave) {
      for (Lane& lane : wave)
        lane.value = random() % 64 == 0 ? 0 : static_cast<std::uint32_t>(draw_true(random));
    });
  };
  const auto expect = [&vote](const Call& call) {
    const auto true_lanes =
        std::ranges::count_if(call.block, [](const Lane& lane) { return lane.value != 0; });
    return Expected{{vote.answer(true_lanes, call.block.size()), 1}};
  };
  return {.function = vote.name,
          .call = fmt::format("{}(value){}", vote.name, vote.counts ? "" : " != 0"),
          .types = {type::i32},
          .jobs = jobs,
          .expect = expect};
}

}  // namespace

void add_block_votes(Suite& suite) {
  for (const BlockVote& vote : block_votes) {
    suite.add(
        vote.name,
        {
            .covers = {suite.covered(vote.name)},
            .rule = {vote.rule, "HIP"},
            .programs =
                [&vote](const Platform&) {
                  const TextTemplate source(embedded_text(warp_files(), "block_votes.hip"));
                  return std::vector{
                      wave::program_of(source.section("kernel", {{"VOTE", vote.name}}))};
                },
            .procedure = [&vote](Session& session) { return run_vote(session, vote); },
            .cross_lane_calls = std::make_shared<const std::vector<Subject>>(1, single_call(vote)),
        });
  }
}

}  // namespace hipconform::warp
