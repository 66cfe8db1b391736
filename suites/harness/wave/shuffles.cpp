#include "suites/harness/wave/shuffles.hpp"

#include <fmt/core.h>

#include <bit>

namespace hipconform::wave {
namespace {

unsigned source_of(Direction direction, unsigned lane, const Lane& operands) {
  const auto argument = static_cast<std::uint32_t>(operands.argument);
  const auto width = static_cast<unsigned>(operands.width);
  const unsigned place = lane % width;
  const unsigned first = lane - place;
  switch (direction) {
    case Direction::indexed: return first + argument % width;
    case Direction::up: return argument <= place ? lane - argument : lane;
    case Direction::down: return argument < width - place ? lane + argument : lane;
    default: return (lane ^ argument) < first + width ? lane ^ argument : lane;
  }
}

// Whether the documents say which lane this argument selects. Only CUDA says that an index wraps.
// NVIDIA uses five bits of the other arguments, and AMD does signed arithmetic on them.
bool selects_one_lane(Direction direction, const Lane& operands, const Platform& platform) {
  const std::int32_t argument = operands.argument;
  if (direction == Direction::indexed) {
    return platform.settings.profile == Profile::portable ||
           (argument >= 0 && argument < operands.width);
  }
  return argument >= 0 && argument <= (platform.vendor == Vendor::nvidia ? 31 : 1 << 30);
}

std::optional<Expected> shuffled(Direction direction, const Call& call) {
  const Lane& operands = call.wave[call.lane];
  const unsigned source = source_of(direction, call.lane, operands);
  if (!selects_one_lane(direction, operands, call.platform) || (call.members >> source & 1) == 0) {
    return std::nullopt;
  }
  return Expected{{call.wave[source].value, 1}};
}

std::optional<Expected> from_own_segment(const Call& call) {
  const auto width = static_cast<unsigned>(call.wave[call.lane].width);
  const std::uint64_t segment = ~std::uint64_t{0} >> (64 - width) << (call.lane / width * width);
  return Expected{.answer = {call.wave[call.lane].value, 1}, .other_sources = segment};
}

// The exponent bits of each lane of a floating-point type.
std::uint64_t exponent_bits(const ValueType& type) {
  std::uint64_t bits = 0;
  for (unsigned lane = 0; lane < type.lanes && type.is_floating(); ++lane)
    bits |= type.float_format().infinity() << lane * type.lane_bits;
  return bits;
}

unsigned width_count(const Platform& platform) { return std::bit_width(platform.wave_size); }

std::int32_t draw_below(unsigned limit, Random& random) {
  return static_cast<std::int32_t>(random() % limit);
}

void set_operands(std::span<Lane> wave, std::int32_t argument, std::int32_t width) {
  for (Lane& lane : wave) {
    lane.argument = argument;
    lane.width = width;
  }
}

// Every width with every argument from -2 to 2 waves, and with some far beyond.
Job every_argument(const ValueType& type, const Platform& platform, Random& random) {
  std::vector<std::int32_t> arguments{INT32_MIN, -65536, 255, 256, 257, 65536, 1 << 30, INT32_MAX};
  const auto reach = static_cast<std::int32_t>(2 * platform.wave_size);
  for (std::int32_t argument = -reach; argument < reach; ++argument) arguments.push_back(argument);
  std::size_t next = 0;
  return full_waves(arguments.size() * width_count(platform), platform, [&](std::span<Lane> wave) {
    set_operands(wave, arguments[next % arguments.size()], 1 << next / arguments.size());
    draw_values(wave, type, random);
    ++next;
  });
}

// Every 16-bit pattern, in each half of the type, at two places in a wave so that it leaves its
// lane.
Job every_half(Direction direction, const ValueType& type, const Platform& platform) {
  const unsigned size = platform.wave_size;
  std::uint32_t next = 0;
  return full_waves(2 * 65536 / size, platform, [&](std::span<Lane> wave) {
    set_operands(wave, 1, static_cast<std::int32_t>(size));
    for (unsigned k = 0; k < size; ++k, ++next) {
      const auto low = static_cast<std::uint16_t>(next + next / 65536 * size / 2);
      const auto high = static_cast<std::uint16_t>(low * 40503 + 1);
      wave[k].value = type.bits() == 16 ? low : std::uint64_t{high} << 16 | low;
      if (direction == Direction::indexed) wave[k].argument = static_cast<std::int32_t>(k ^ 1);
    }
  });
}

// Half of the waves have an argument for each lane.
Filler drawn_operands(const ValueType& type, bool with_width, const Platform& platform,
                      Random& random) {
  return [&, with_width](std::span<Lane> wave) {
    const unsigned width =
        with_width ? 1U << draw_below(width_count(platform), random) : platform.wave_size;
    set_operands(wave, draw_below(width, random), static_cast<std::int32_t>(width));
    if (random() % 2 == 0) {
      for (Lane& lane : wave) lane.argument = draw_below(width, random);
    }
    draw_values(wave, type, random);
  };
}

// On NVIDIA a shuffle with no mask is its _sync form with every lane named.
Participation participation_of(bool takes_mask, const Platform& platform) {
  if (takes_mask) return Participation::divergence_and_groups;
  return platform.vendor == Vendor::nvidia ? Participation::full_waves : Participation::divergence;
}

Subject subject_of(const Shuffle& shuffle, Flow flow, bool with_width,
                   std::vector<ValueType> types) {
  return {.function = shuffle.name,
          .call = shuffle.call(with_width),
          .takes_mask = shuffle.takes_mask,
          .moves_values = true,
          .flow = flow,
          .types = std::move(types),
          .expect = [direction = shuffle.direction](const Call& call) {
            return shuffled(direction, call);
          }};
}

Subject with_every_width(const Shuffle& shuffle, const std::vector<ValueType>& types) {
  Subject subject = subject_of(shuffle, Flow::once, true, types);
  subject.jobs = [direction = shuffle.direction](const ValueType& type, const Platform& platform,
                                                 Random& random) {
    std::vector<Job> jobs{every_argument(type, platform, random),
                          full_waves(64, platform, drawn_operands(type, true, platform, random))};
    if (type.lane_bits == 16) jobs.push_back(every_half(direction, type, platform));
    return jobs;
  };
  return subject;
}

Subject in_shaped_blocks(const Shuffle& shuffle, Flow flow, bool with_width,
                         std::vector<ValueType> types) {
  Subject subject = subject_of(shuffle, flow, with_width, std::move(types));
  subject.jobs = [masked = shuffle.takes_mask, with_width](
                     const ValueType& type, const Platform& platform, Random& random) {
    return shaped_blocks(participation_of(masked, platform), platform, random,
                         drawn_operands(type, with_width, platform, random));
  };
  return subject;
}

}  // namespace

std::vector<Subject> calls_of(const Shuffle& shuffle, const std::vector<ValueType>& types,
                              std::vector<ValueType> diverging_types) {
  return {with_every_width(shuffle, types), in_shaped_blocks(shuffle, Flow::once, false, types),
          in_shaped_blocks(shuffle, Flow::diverging, true, std::move(diverging_types))};
}

// The lanes on the first arm set their value: one lane, or for a broadcast the one that all read.
Subject with_unset_values(const Shuffle& shuffle, const std::vector<ValueType>& types) {
  Subject subject = subject_of(shuffle, Flow::unset, true, types);
  const Direction direction = shuffle.direction;
  subject.jobs = [direction](const ValueType& type, const Platform& platform, Random& random) {
    const unsigned size = platform.wave_size;
    return std::vector{full_waves(16, platform, [&](std::span<Lane> wave) {
      set_operands(wave, 1 + draw_below(size / 2, random), static_cast<std::int32_t>(size));
      draw_values(wave, type, random);
      for (Lane& lane : wave) lane.path = Lane::second_arm;
      wave[source_of(direction, direction == Direction::up ? size - 1 : 0, wave[0])].path =
          Lane::first_arm;
    })};
  };
  subject.expect = [direction](const Call& call) {
    const Lane& source = call.wave[source_of(direction, call.lane, call.wave[call.lane])];
    return source.path == Lane::first_arm ? shuffled(direction, call) : std::nullopt;
  };
  return subject;
}

// It shares its kernel with with_every_width().
Subject with_any_delta(const Shuffle& shuffle, const std::vector<ValueType>& types) {
  Subject subject = subject_of(shuffle, Flow::once, true, types);
  subject.jobs = [](const ValueType& type, const Platform& platform, Random& random) {
    return std::vector{every_argument(type, platform, random)};
  };
  subject.expect = from_own_segment;
  return subject;
}

std::vector<Shuffle> shuffles_of(bool takes_mask) {
  const std::string suffix = takes_mask ? "_sync" : "";
  std::vector<Shuffle> shuffles{
      {"__shfl" + suffix,
       Direction::indexed,
       {"Gives the bits of the lane of that number in the caller's segment, modulo the width",
        "HIP, CUDA"}},
      {"__shfl_up" + suffix,
       Direction::up,
       {"Gives the bits of the lane that far below, or the caller's if its segment has none",
        "HIP"}},
      {"__shfl_down" + suffix,
       Direction::down,
       {"Gives the bits of the lane that far above, or the caller's if its segment has none",
        "HIP"}},
      {"__shfl_xor" + suffix,
       Direction::butterfly,
       {"Gives the bits of the lane whose number differs in those bits, or the caller's if that "
        "lies in a later segment",
        "HIP"}},
  };
  for (Shuffle& shuffle : shuffles) shuffle.takes_mask = takes_mask;
  return shuffles;
}

void draw_values(std::span<Lane> wave, const ValueType& type, Random& random) {
  const std::uint64_t lane_bits = 0x003f003f003f003f;
  for (unsigned k = 0; k < wave.size(); ++k) {
    std::uint64_t value = (random() & ~lane_bits) | lane_bits / 63 * k;
    if (random() % 4 == 0) value |= exponent_bits(type) | 0x400040;
    wave[k].value = value & ~std::uint64_t{0} >> (64 - type.bits());
  }
}

Covered overload_of(const Shuffle& shuffle, const Header& header, const ValueType& type) {
  const bool takes_delta =
      shuffle.direction == Direction::up || shuffle.direction == Direction::down;
  return {&header, shuffle.name,
          fmt::format("{0}({1}{0}, {2}, int)", type.spelling,
                      shuffle.takes_mask ? "unsigned long long, " : "",
                      takes_delta ? "unsigned int" : "int")};
}

}  // namespace hipconform::wave
