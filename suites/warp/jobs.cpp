#include "suites/warp/jobs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>

#include "reports/io/embedded.hpp"
#include "reports/model/conclude.hpp"
#include "reports/model/text.hpp"
#include "suites/check/buffer.hpp"
#include "suites/check/suites.hpp"

namespace hipconform {

std::span<const EmbeddedFile> warp_files();

namespace warp {
namespace {

constexpr std::uint64_t poison = 0x0101010101010101 * std::uint64_t{poison_byte};
constexpr Answer unwritten{poison, poison};

bool goes_on(const Lane& lane) { return lane.path != Lane::returns_early; }

struct Site {
  std::string_view where;
  bool (*reached_by)(const Lane&);
  bool is_call = true;  // Otherwise a lane only leaves a mark there.

  bool divergent() const { return reached_by != goes_on; }
};

template <Lane::Path path>
bool takes(const Lane& lane) {
  return lane.path == path;
}
template <unsigned trip>
bool makes_trip(const Lane& lane) {
  return goes_on(lane) && lane.trips >= trip;
}

struct FlowDescription {
  std::string_view macro;
  std::vector<Site> sites;
};

const FlowDescription& description_of(Flow flow) {
  static const std::array<FlowDescription, 3> flows{{
      {"HC_FLOW_ONCE", {{"", goes_on}}},
      {"HC_FLOW_DIVERGING",
       {{" before a branch", goes_on},
        {" in a branch", takes<Lane::first_arm>},
        {" in the other arm of a branch", takes<Lane::second_arm>},
        {" in a loop's first trip", makes_trip<1>},
        {" in a loop's second trip", makes_trip<2>},
        {" in a loop's third trip", makes_trip<3>},
        {" after a loop", goes_on}}},
      {"HC_FLOW_UNSET",
       {{" of a value that only its source set", goes_on},
        {" after a branch that sets the value", takes<Lane::first_arm>, false}}},
  }};
  return flows[static_cast<std::size_t>(flow)];
}

std::string kernel_arguments(const Subject& subject) {
  std::string text = fmt::format("{}, ({})", description_of(subject.flow).macro, subject.call);
  for (const Type& type : subject.types) text += fmt::format(", {}", type.spelling);
  return text;
}

std::string kernel_name(const Subject& subject) {
  return fmt::format("hc_warp_{:016x}", std::hash<std::string>{}(kernel_arguments(subject)));
}

std::size_t size_of(const Dim3& block) { return std::size_t{block.x} * block.y * block.z; }

// Visits each wave with the index of its first thread. A block's last wave may be short.
template <class Lanes, class Visit>
void for_each_wave(Lanes& lanes, const Dim3& block, std::size_t wave_size, Visit visit) {
  for (std::size_t first = 0; first < lanes.size();) {
    const std::size_t count = std::min(wave_size, size_of(block) - first % size_of(block));
    visit(std::span(lanes).subspan(first, count), first);
    first += count;
  }
}

// For each site and thread, the lanes that call with it; 0 if it does not get there.
std::vector<std::uint64_t> members_of(const Subject& subject, const Job& job, unsigned wave_size) {
  std::vector<std::uint64_t> members;
  const auto group_of = [masked = subject.takes_mask()](const Lane& lane) {
    return masked ? lane.group : 0;
  };
  for (const Site& site : description_of(subject.flow).sites) {
    for_each_wave(job.lanes, job.block, wave_size, [&](std::span<const Lane> wave, std::size_t) {
      std::array<std::uint64_t, 2> groups{};
      for (unsigned k = 0; k < wave.size(); ++k) {
        if (site.reached_by(wave[k])) groups.at(group_of(wave[k])) |= std::uint64_t{1} << k;
      }
      for (const Lane& lane : wave) {
        members.push_back(site.reached_by(lane) ? groups[group_of(lane)] : 0);
      }
    });
  }
  return members;
}

bool accepts(const Expected& expected, const Answer& actual, std::span<const Lane> wave) {
  if (actual.flag != expected.answer.flag) return false;
  if (((actual.bits ^ expected.answer.bits) & expected.judged_bits) == 0) return true;
  for (unsigned k = 0; k < wave.size(); ++k) {
    if ((expected.other_sources >> k & 1) != 0 && wave[k].value == actual.bits) return true;
  }
  return false;
}

std::string_view kind_of(const Expected& expected, const Answer& actual, const Call& call,
                         const Subject& subject, const Site& site) {
  if (expected.answer == unwritten) return "branch_not_its_own";
  if (actual == unwritten) return "no_result";
  if (site.divergent()) return "wrong_in_divergence";
  if (!subject.function.starts_with("__shfl")) return "wrong_result";
  const bool moved_intact =
      std::ranges::find(call.wave, actual.bits, &Lane::value) != call.wave.end();
  return moved_intact ? "wrong_lane" : "wrong_bits";
}

std::string text_of(const Answer& answer) {
  if (answer == unwritten) return "no call";
  return fmt::format("{:#x}{}", answer.bits, answer.flag == 0 ? " with the flag clear" : "");
}

// Judges the answers to one job.
struct Judge {
  const Subject& subject;
  const Type& type;
  const Job& job;
  const Platform& platform;
  CheckResult& result;

  void judge_all(const std::vector<std::uint64_t>& members, const std::vector<Answer>& answers) {
    std::size_t row = 0;
    for (const Site& site : description_of(subject.flow).sites) {
      for_each_wave(job.lanes, job.block, platform.wave_size,
                    [&](std::span<const Lane> wave, std::size_t first) {
                      for (unsigned lane = 0; lane < wave.size(); ++lane) {
                        const std::size_t slot = row + first + lane;
                        judge(site, {wave, lane, members[slot], platform}, answers[slot]);
                      }
                    });
      row += job.lanes.size();
    }
  }

  void judge(const Site& site, const Call& call, const Answer& actual) {
    std::optional<Expected> expected = Expected{call.members == 0 ? unwritten : Answer{1, 1}};
    if (call.members != 0 && site.is_call) expected = subject.expect(call);
    if (!expected) return;
    ++result.planned;
    ++result.compared;
    if (accepts(*expected, actual, call.wave)) return;

    const std::string kind(kind_of(*expected, actual, call, subject, site));
    ++result.mismatches;
    if (++result.classes[kind] <= examples_per_class) {
      offer_example(result, example(site, call, expected->answer, actual, kind));
    }
  }

  Example example(const Site& site, const Call& call, const Answer& expected, const Answer& actual,
                  const std::string& kind) const {
    const Lane& lane = call.wave[call.lane];
    const std::string operands =
        lane.width == 0 ? "" : fmt::format(", argument {}, width {}", lane.argument, lane.width);
    return {.inputs = {hex_bits(call.lane, 8), hex_bits(call.members, platform.wave_size),
                       hex_bits(lane.value, type.bits),
                       hex_bits(static_cast<std::uint32_t>(lane.argument), 32),
                       hex_bits(lane.width, 8)},
            .expected = hex_bits(expected.bits, 64),
            .actual = hex_bits(actual.bits, 64),
            .mismatch_class = kind,
            .text = fmt::format("{} on {}{}, lane {} of {:#x}{}, block {}x{}x{}: {}, expected {}",
                                subject.function, type.spelling, site.where, call.lane,
                                call.members, operands, job.block.x, job.block.y, job.block.z,
                                text_of(actual), text_of(expected)),
            .rank = result.compared};
  }
};

CheckResult run_subjects(Session& session, const std::vector<Subject>& subjects) {
  const Platform& platform = session.platform();
  CheckResult result;
  Random random(platform.settings.seed);
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    const Subject& subject = subjects[index];
    const KernelHandle kernel = session.kernel(kernel_name(subject), index);
    const auto sites = static_cast<unsigned>(description_of(subject.flow).sites.size());
    for (std::uint32_t type = 0; type < subject.types.size(); ++type) {
      for (const Job& job : subject.jobs(subject.types[type], platform, random)) {
        const std::vector<std::uint64_t> members = members_of(subject, job, platform.wave_size);
        Judge{subject, subject.types[type], job, platform, result}.judge_all(
            members, run_job(session.device(), kernel, job, type, sites, members));
      }
    }
  }
  conclude(result);
  return result;
}

void draw_control_flow(std::span<Lane> wave, Freedom freedom, Random& random) {
  // A lane's choice follows one bit of its number, or chance, or is the same as all others'.
  const auto split = [&random]() -> std::uint64_t {
    constexpr std::array<std::uint64_t, 4> patterns{0, 0xaaaaaaaaaaaaaaaa, 0xffff0000ffff0000,
                                                    0xffffffff00000000};
    const std::uint64_t pick = random() % (patterns.size() + 2);
    return pick < patterns.size() ? patterns[pick] : random();
  };
  const std::uint64_t leaving = random() % 2 == 0 ? 0 : split();
  const std::uint64_t arm = split();
  const std::uint64_t group = freedom == Freedom::divergence_and_groups ? split() : 0;
  for (unsigned k = 0; k < wave.size(); ++k) {
    wave[k].path = (arm >> k & 1) != 0 ? Lane::second_arm : Lane::first_arm;
    if ((leaving >> k & 1) != 0) wave[k].path = Lane::returns_early;
    wave[k].trips = static_cast<std::uint16_t>(random() % (Lane::most_trips + 1));
    wave[k].group = group >> k & 1;
  }
}

// HIP gained the _sync forms, __activemask and the match functions together. Headers that have
// some of them and lack another fail that one's check.
std::string precondition(const Subject& subject) {
  const std::string& name = subject.function;
  if (!subject.takes_mask() && name != "__activemask" && !name.starts_with("__match")) return "";
  // Only device code can see device functions.
  return fmt::format(
      "HC_DEVICE void {}_precondition() {{\n{}}}\n", kernel_name(subject),
      skip_unless("HC_HAS_SYNC_FORMS",
                  "the headers have none of the _sync functions, which came with HIP 6.2"));
}

}  // namespace

std::vector<Type> word_types() {
  return {int_type,
          {"unsigned", 32},
          {"long", 64},
          {"unsigned long", 64},
          {"long long", 64},
          {"unsigned long long", 64},
          {"float", 32, 0x7f800000},
          double_type};
}

Check check_of(const std::string& name, Rule rule, std::vector<Subject> subjects) {
  Check check{.id = "warp/" + name, .rule = std::move(rule)};
  for (const Subject& subject : subjects) {
    if (std::ranges::find(check.covers, subject.function) == check.covers.end()) {
      check.covers.push_back(subject.function);
    }
  }
  const auto shared = std::make_shared<const std::vector<Subject>>(std::move(subjects));
  check.programs = [shared](const Platform&) {
    std::vector<Program> programs;
    programs.reserve(shared->size());
    for (const Subject& subject : *shared) {
      programs.push_back(program_of(fmt::format("{}HC_WARP({}, {})\n", precondition(subject),
                                                kernel_name(subject), kernel_arguments(subject))));
    }
    return programs;
  };
  check.procedure = [shared](Session& session) { return run_subjects(session, *shared); };
  return check;
}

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

std::vector<Job> shaped_blocks(Freedom freedom, const Platform& platform, Random& random,
                               const Filler& fill) {
  const std::size_t threads = platform.settings.depth == Depth::quick ? 512 : 8192;
  std::vector<Job> jobs;
  for (const Dim3& block : block_shapes(platform.wave_size)) {
    const std::size_t size = size_of(block);
    if (freedom == Freedom::full_waves && size % platform.wave_size != 0) continue;
    const std::size_t blocks = threads / std::max<std::size_t>(size, platform.wave_size) + 1;
    Job& job = jobs.emplace_back(block, std::vector<Lane>(blocks * size));
    for_each_wave(job.lanes, block, platform.wave_size, [&](std::span<Lane> wave, std::size_t) {
      if (freedom != Freedom::full_waves) draw_control_flow(wave, freedom, random);
      fill(wave);
    });
  }
  return jobs;
}

Program program_of(std::string own) {
  return {.common = embedded_text(warp_files(), "warp.hip"),
          .own = std::move(own),
          .options = {"-DHIP_ENABLE_WARP_SYNC_BUILTINS"}};
}

std::vector<Answer> run_job(Device& device, KernelHandle kernel, const Job& job, std::uint32_t type,
                            unsigned sites, const std::vector<std::uint64_t>& masks) {
  const auto threads = static_cast<std::uint32_t>(job.lanes.size());
  const Buffer<Lane> lanes(device, job.lanes);
  const Buffer<std::uint64_t> mask_table(device, masks);
  const Buffer<Answer> answers(device, sites * job.lanes.size());
  run_kernel(
      device, kernel, {{static_cast<std::uint32_t>(threads / size_of(job.block))}, job.block},
      Tables{lanes.address(), mask_table.address(), answers.address(), threads, type, job.block});
  return answers.read();
}

std::int32_t draw_true(Random& random) {
  constexpr std::array<std::int32_t, 6> values{1, 2, -1, 0x100, 0x10000, INT32_MIN};
  return values[random() % values.size()];
}

}  // namespace warp

std::vector<Check> warp_checks() {
  std::vector<Check> checks;
  warp::add_shuffles(checks);
  warp::add_votes(checks);
  warp::add_block_votes(checks);
  return checks;
}

}  // namespace hipconform
