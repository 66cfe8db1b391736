#include "suites/harness/wave/subject.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <memory>

#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/wave_files.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/features.hpp"
#include "suites/harness/tally.hpp"
#include "suites/harness/wave/launches.hpp"

namespace hipconform::wave {
namespace {

TextTemplate wave_source() { return TextTemplate(embedded_text(wave_files(), "wave/wave.hip")); }

std::string kernel_source(const Subject& subject, const std::string& name) {
  const TextTemplate source = wave_source();
  const std::string call = source.section("call", {{"EXPRESSION", subject.call}});
  return source.section(
      "kernel", {{"NAME", name},
                 {"FLOW", source.section(description_of(subject.flow).section, {{"CALL", call}})},
                 {"TYPES", spelling_of(subject.types)}});
}

Mismatch mismatch_of(const Expected& expected, const Answer& actual, const Call& call,
                     const Subject& subject, const Site& site) {
  if (is_unwritten(expected.answer)) return Mismatch::branch_not_its_own;
  if (is_unwritten(actual)) return Mismatch::no_result;
  if (site.divergent()) return Mismatch::wrong_in_divergence;
  if (!subject.moves_values) return Mismatch::wrong_result;
  const bool moved_intact =
      std::ranges::find(call.wave, actual.bits, &Lane::value) != call.wave.end();
  return moved_intact ? Mismatch::wrong_lane : Mismatch::wrong_bits;
}

// Judges the answers to one job.
struct JobJudge {
  const Subject& subject;
  const ValueType& type;
  const Job& job;
  const Platform& platform;
  Tally& tally;

  void judge_all(const std::vector<std::uint64_t>& members, const std::vector<Answer>& answers) {
    std::size_t slot = 0;
    for (const Site& site : description_of(subject.flow).sites) {
      for (std::size_t thread = 0; thread < job.lanes.size(); ++thread, ++slot) {
        judge(site, call_of(job, thread, members[slot], platform), answers[slot]);
      }
    }
  }

  void judge(const Site& site, const Call& call, const Answer& actual) {
    const std::optional<Expected> expected = expected_at(site, subject, call);
    if (!expected) {
      tally.leave_out();
    } else if (accepts(*expected, actual, call.wave)) {
      tally.count_right();
    } else {
      tally.count_wrong(mismatch_of(*expected, actual, call, subject, site),
                        subject.flow == Flow::unset ? 0 : actual.bits + actual.flag,
                        [&] { return example(site, call, expected->answer, actual); });
    }
  }

  Example example(const Site& site, const Call& call, const Answer& expected,
                  const Answer& actual) const {
    const std::string outcome =
        is_unwritten(expected)
            ? "got there, although its own condition is false"
            : fmt::format("got {}, expected {}", text_of(actual), text_of(expected));
    return {.inputs = inputs_of(call, type),
            .expected = hex_bits(expected.bits, 64),
            .actual = hex_bits(actual.bits, 64),
            .text = fmt::format("{} {} ({})", caller_of(subject, type, site, call), outcome,
                                circumstances_of(call))};
  }
};

CheckResult run_subjects(Session& session, const std::vector<Subject>& subjects) {
  const Platform& platform = session.platform();
  const std::vector<Launch> launches = launches_of(subjects, platform);
  std::uint64_t planned = 0;
  for (const Launch& launch : launches) planned += launch.sites * launch.job.lanes.size();
  Tally tally(planned);
  std::vector<KernelHandle> kernels;
  kernels.reserve(subjects.size());
  for (const Subject& subject : subjects)
    kernels.push_back(session.kernel(kernel_name(subject), kernels.size()));
  std::vector<JobLaunch> jobs;
  jobs.reserve(launches.size());
  for (const auto& [index, type, sites, job] : launches) {
    jobs.push_back(
        {kernels[index], &job, type, sites, members_of(subjects[index], job, platform.wave_size)});
  }
  const std::vector<std::vector<Answer>> answers = run_jobs(session.device(), jobs);
  for (std::size_t k = 0; k < launches.size(); ++k) {
    const Subject& subject = subjects[launches[k].subject];
    JobJudge{subject, subject.types[jobs[k].type], *jobs[k].job, platform, tally}.judge_all(
        jobs[k].masks, answers[k]);
  }
  return tally.concluded();
}

// The cases that run_subjects() does not leave out.
std::uint64_t judged_cases(const std::vector<Subject>& subjects, const Platform& platform) {
  std::uint64_t cases = 0;
  for (const auto& [index, type, site_count, job] : launches_of(subjects, platform)) {
    const Subject& subject = subjects[index];
    const std::vector<Site> sites = description_of(subject.flow).sites;
    const std::vector<std::uint64_t> members = members_of(subject, job, platform.wave_size);
    for (std::size_t slot = 0; slot < members.size(); ++slot) {
      cases += members[slot] == 0 || !sites[slot / job.lanes.size()].is_call ||
               subject.expect(call_of(job, slot % job.lanes.size(), members[slot], platform));
    }
  }
  return cases;
}

}  // namespace

std::string kernel_name(const Subject& subject) {
  return hashed_name("wave", kernel_source(subject, ""));
}

Program program_of(const Subject& subject) {
  Program program = program_of(kernel_source(subject, kernel_name(subject)));
  program.common += subject.support;
  program.options.insert(program.options.end(), subject.options.begin(), subject.options.end());
  return program;
}

std::vector<std::uint64_t> members_of(const Subject& subject, const Job& job, unsigned wave_size) {
  std::vector<std::uint64_t> members;
  const auto group_of = [masked = subject.takes_mask](const Lane& lane) {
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

unsigned nth_lane(std::uint64_t mask, unsigned rank) {
  for (; rank > 0; --rank) mask &= mask - 1;
  return std::countr_zero(mask);
}

Expected passed_through_shared(const Call& call) {
  return {{call.block[call.thread() + call.wave[call.lane].argument].value, 1}};
}

bool accepts(const Expected& expected, const Answer& actual, std::span<const Lane> wave) {
  if (actual.flag != expected.answer.flag) return false;
  if (((actual.bits ^ expected.answer.bits) & expected.judged_bits) == 0) return true;
  for (unsigned k = 0; k < wave.size(); ++k) {
    if ((expected.other_sources >> k & 1) != 0 && wave[k].value == actual.bits) return true;
  }
  return false;
}

std::vector<std::string> inputs_of(const Call& call, const ValueType& type) {
  const Lane& lane = call.wave[call.lane];
  return {hex_bits(call.lane, 8), hex_bits(call.members, call.platform.wave_size),
          hex_bits(lane.value, type.bits()),
          hex_bits(static_cast<std::uint32_t>(lane.argument), 32), hex_bits(lane.width, 8)};
}

std::string text_of(const Answer& answer) {
  if (is_unwritten(answer)) return "no result";
  return fmt::format("{:#x}{}", answer.bits, answer.flag == 0 ? " with the flag clear" : "");
}

Call call_of(const Job& job, std::size_t thread, std::uint64_t members, const Platform& platform) {
  const std::size_t place = thread % size_of(job.block);
  const auto lane = static_cast<unsigned>(place % platform.wave_size);
  const std::span block = std::span(job.lanes).subspan(thread - place, size_of(job.block));
  const std::span rest = block.subspan(place - lane);
  return {rest.first(std::min<std::size_t>(platform.wave_size, rest.size())),
          lane,
          members,
          platform,
          block,
          job.block,
          thread / size_of(job.block)};
}

GenericMutant wrong_bit_in(std::size_t program, const std::string& where) {
  return {"a wrong bit in the first 64 threads of " + where, program,
          "if (thread < 64) bits ^= 1;"};
}

Check check_of(Rule rule, std::vector<Subject> subjects) {
  const auto shared = std::make_shared<const std::vector<Subject>>(std::move(subjects));
  const auto programs = [shared](const Platform& platform) {
    std::vector<Program> all;
    all.reserve(shared->size());
    for (const Subject& subject : *shared) {
      Program& program = all.emplace_back(program_of(subject));
      if (platform.vendor == Vendor::nvidia)
        std::ranges::copy(subject.nvrtc_options, std::back_inserter(program.options));
    }
    return all;
  };
  Check check{.rule = std::move(rule),
              .programs = programs,
              .procedure = [shared](Session& session) { return run_subjects(session, *shared); },
              .cross_lane_calls = shared,
              .reproduce =
                  [shared](const Example* example, const Platform& platform) {
                    return reproduce(*shared, example, platform);
                  }};
  if (!shared->front().support.empty() || !shared->front().options.empty())
    check.cross_lane_calls = nullptr;
  // Many targets are alike in all that the count depends on.
  using Key = std::tuple<Vendor, unsigned, Profile>;
  check.min_cases =
      [shared, known = std::make_shared<std::map<Key, std::uint64_t>>()](const Platform& platform) {
        const auto [entry, is_new] =
            known->try_emplace({platform.vendor, platform.wave_size, platform.settings.profile});
        if (is_new) entry->second = judged_cases(*shared, platform);
        return entry->second;
      };
  for (const Subject& subject : *shared) {
    check.procedure_mutants.push_back(wrong_bit_in(check.procedure_mutants.size(), subject.call));
  }
  return check;
}

Feature sync_functions() {
  return feature::optional(
      "the _sync warp functions",
      feature::any_declared({{"__ballot_sync", "hc::u64, int"},
                             {"__shfl_sync", "hc::u64, int, int"},
                             {"__match_any_sync", "hc::u64, int"}},
                            "the headers have none of the _sync functions, which came with HIP 6.2",
                            {sync_functions_option}));
}

Program program_of(std::string own) {
  return {.common =
              std::string(embedded_text(wave_files(), "wave/wave_layout.h")) + wave_source().head(),
          .own = std::move(own),
          .options = {sync_functions_option}};
}

}  // namespace hipconform::wave
