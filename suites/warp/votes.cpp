#include <algorithm>
#include <array>

#include "suites/warp/warp.hpp"

namespace hipconform::warp {
namespace {

using namespace wave;

std::uint64_t peers(const Call& call) {
  return members_where(
      call, [own = call.wave[call.lane].value](const Lane& lane) { return lane.value == own; });
}

Expected ballot(const Call& call) { return {{true_lanes(call), 1}}; }
Expected any(const Call& call) { return {{true_lanes(call) != 0, 1}}; }
Expected all(const Call& call) { return {{true_lanes(call) == call.members, 1}}; }
Expected match_any(const Call& call) { return {{peers(call), 1}}; }

Expected match_all(const Call& call) {
  return {peers(call) == call.members ? Answer{call.members, 1} : Answer{0, 0}};
}

// NVIDIA does not say which lanes run together: only that the caller is active, and that a lane
// which has returned or never existed is not.
Expected active_mask(const Call& call) {
  Expected expected{{call.members, 1}};
  if (call.platform.vendor != Vendor::nvidia) return expected;
  for (unsigned k = 0; k < call.wave.size(); ++k) {
    if (k != call.lane && call.wave[k].path != Lane::returns_early) {
      expected.judged_bits ^= std::uint64_t{1} << k;
    }
  }
  return expected;
}

Expected wave_size_twice(const Call& call) {
  const unsigned claimed = call.platform.claimed_wave_size;
  const std::uint64_t size = claimed != 0 ? claimed : call.platform.wave_size;
  return {{size << 32 | size, 1}};
}

// A lane's value, given whether it is one of those that stand out from the rest.
using Values = std::uint64_t (*)(bool stands_out, const ValueType&, Random&);

std::uint64_t predicate(bool stands_out, const ValueType&, Random& random) {
  return stands_out ? static_cast<std::uint32_t>(draw_true(random)) : 0;
}

// Values differ in one bit. None is a NaN or a zero, for which "the same value" has two readings.
std::uint64_t near_match(bool stands_out, const ValueType& type, Random& random) {
  const std::uint64_t usual = 0x2aaaaaaaaaaaaaaa >> (64 - type.bits());
  return usual ^ (stands_out ? std::uint64_t{1} << random() % type.bits() : 0);
}

// Those that stand out follow the control flow in most waves, so that a vote which leaks across a
// branch changes its answer.
Filler drawn_values(Values values, const ValueType& type, Random& random) {
  return [values, &type, &random](std::span<Lane> wave) {
    const std::uint64_t pattern = random() % 7;
    const bool inverted = random() % 2 == 0;
    const Lane* const chosen = &wave[random() % wave.size()];
    for (Lane& lane : wave) {
      const std::array<bool, 7> patterns{false,
                                         &lane == chosen,
                                         lane.path == Lane::first_arm,
                                         lane.trips > 1,
                                         lane.trips > 0,
                                         lane.group == 0,
                                         random() % 2 == 0};
      lane.value = values(patterns[pattern] != inverted, type, random);
    }
  };
}

// Each lane in turn as the only one that stands out, and as the only one that does not.
Job each_lane_alone(Values values, const ValueType& type, const Platform& platform,
                    Random& random) {
  const unsigned size = platform.wave_size;
  unsigned next = 0;
  return full_waves(2 * size, platform, [&](std::span<Lane> wave) {
    for (unsigned k = 0; k < size; ++k) {
      wave[k].value = values((k == next % size) == (next < size), type, random);
    }
    ++next;
  });
}

// One lane differs from the rest in each bit in turn.
Job each_bit_alone(const ValueType& type, const Platform& platform, Random& random) {
  unsigned bit = 0;
  return full_waves(type.bits(), platform, [&](std::span<Lane> wave) {
    for (Lane& lane : wave) lane.value = near_match(false, type, random);
    wave[random() % wave.size()].value ^= std::uint64_t{1} << bit++;
  });
}

struct Vote {
  std::string name;
  std::string operands;  // And whatever follows them in the call.
  Expected (*expect)(const Call&);
  Values values;
  std::string rule;
};

Subject subject_of(const Vote& vote, bool takes_mask, Flow flow, std::vector<ValueType> types) {
  Subject subject{.function = vote.name + (takes_mask ? "_sync" : ""),
                  .takes_mask = takes_mask,
                  .flow = flow,
                  .types = std::move(types),
                  .expect = vote.expect};
  subject.call = subject.function + (takes_mask ? "(mask, " : "(") + vote.operands;
  subject.jobs = [values = vote.values, takes_mask](const ValueType& type, const Platform& platform,
                                                    Random& random) {
    std::vector<Job> jobs =
        shaped_blocks(takes_mask ? Participation::divergence_and_groups : Participation::divergence,
                      platform, random, drawn_values(values, type, random));
    jobs.push_back(each_lane_alone(values, type, platform, random));
    if (values == near_match) jobs.push_back(each_bit_alone(type, platform, random));
    return jobs;
  };
  return subject;
}

Check& add_vote(Suite& suite, const Vote& vote, bool takes_mask) {
  std::vector<Subject> subjects{subject_of(vote, takes_mask, Flow::diverging, {type::i32})};
  const bool is_match = vote.values == near_match;
  if (is_match) subjects.push_back(subject_of(vote, takes_mask, Flow::once, word_types()));
  const std::string name = subjects.front().function;
  return add_subjects(suite, name, {vote.rule, "HIP"}, std::move(subjects));
}

void add_wave_size(Suite& suite) {
  const auto jobs = [](const ValueType&, const Platform& platform, Random& random) {
    return shaped_blocks(Participation::full_waves, platform, random, [](std::span<Lane>) {});
  };
  add_subjects(suite, "warpSize",
               {"warpSize (in the high word) and the lanes of a full ballot (in the low word) "
                "both equal the device's property",
                "HIP"},
               {{.function = "warpSize",
                 .call = "hc::u64(int(warpSize)) << 32 | hc::lanes_in_full_ballot()",
                 .types = {type::i32},
                 .jobs = jobs,
                 .expect = wave_size_twice}});
}

}  // namespace

std::uint64_t true_lanes(const Call& call) {
  return members_where(call, [](const Lane& lane) { return lane.value != 0; });
}

void add_votes(Suite& suite) {
  const std::array<Vote, 5> votes{{
      {"__ballot", "value)", ballot, predicate,
       "Has the bit of each lane that takes part and whose predicate is not 0"},
      {"__any", "value) != 0", any, predicate,
       "Is not 0 if and only if a lane that takes part has a predicate other than 0"},
      {"__all", "value) != 0", all, predicate,
       "Is not 0 if and only if each lane that takes part has a predicate other than 0"},
      {"__match_any", "value)", match_any, near_match,
       "Has the bit of each lane that takes part and holds the caller's value"},
      {"__match_all", "value, &flag)", match_all, near_match,
       "Gives the lanes that take part and sets the flag if all hold one value; else 0 for both"},
  }};
  for (const Vote& vote : votes) {
    Check& unmasked = add_vote(suite, vote, false).only_on_amd("CUDA has only the _sync form");
    if (vote.values == near_match) unmasked.needing(sync_functions());
    add_vote(suite, vote, true).needing(sync_functions());
  }
  const Vote active{"__activemask", ")", active_mask, predicate,
                    "Has the bit of each lane that is executing the call, and no other"};
  add_vote(suite, active, false).needing(sync_functions());
  add_wave_size(suite);
}

}  // namespace hipconform::warp
