// A stand-alone program for one call of a cross-lane function.
#include <fmt/format.h>

#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/wave_files.hpp"
#include "suites/harness/wave/launches.hpp"

namespace hipconform::wave {
namespace {

std::string lane_rows(const Job& job) {
  std::string rows;
  for (const Lane& lane : job.lanes) {
    // -2147483648 is no literal of type int.
    rows += fmt::format("    LANE({:#x}, int({}), {}, {}, {}, {}),\n", lane.value, lane.argument,
                        lane.width, static_cast<int>(lane.path), lane.trips, lane.group);
  }
  return rows;
}

std::string mask_rows(const std::vector<std::uint64_t>& masks) {
  std::string rows;
  for (const std::string& line : wrapped_lines(fmt::format("{:#x},", fmt::join(masks, ", ")), 96))
    rows += "    " + line + "\n";
  return rows;
}

// `job` is one block.
Reproduction reproduce_call(const Subject& subject, std::uint32_t type, const Job& job,
                            std::size_t site_index, std::size_t thread, const Platform& platform) {
  const Site site = description_of(subject.flow).sites.at(site_index);
  const std::vector<std::uint64_t> members = members_of(subject, job, platform.wave_size);
  const std::size_t slot = site_index * job.lanes.size() + thread;
  const Call call = call_of(job, thread, members[slot], platform);
  const Expected expected = expected_at(site, subject, call).value();
  std::vector<std::uint64_t> others;
  for (unsigned k = 0; k < call.wave.size(); ++k) {
    if ((expected.other_sources >> k & 1) != 0) others.push_back(call.wave[k].value);
  }
  const std::string text = fmt::format(
      "{} ({}){}", caller_of(subject, subject.types[type], site, call), circumstances_of(call),
      is_unwritten(expected.answer) ? " must not get there, and so leave its slot as it is" : "");
  return {
      .programs = {program_of(subject)},
      .kernel = kernel_name(subject),
      .layout = std::string(embedded_text(wave_files(), "wave/wave_layout.h")),
      .host = substitute(
          embedded_text(wave_files(), "wave/reproduce.hip.in"),
          {{"LANES", lane_rows(job)},
           {"MASKS", mask_rows(members)},
           {"UNWRITTEN", hex_bits(poison, 64)},
           {"THREADS", std::to_string(job.lanes.size())},
           {"TYPE", std::to_string(type)},
           {"BLOCK", fmt::format("{}, {}, {}", job.block.x, job.block.y, job.block.z)},
           {"KERNEL", kernel_name(subject)},
           {"SLOT", std::to_string(slot)},
           {"EXPECTED", fmt::format("{:#x}, {:#x}", expected.answer.bits, expected.answer.flag)},
           {"JUDGED_BITS", hex_bits(expected.judged_bits, 64)},
           {"OTHERS", fmt::format("{:#x}", fmt::join(others, ", "))},
           {"TEXT", string_literal(text)}})};
}

}  // namespace

Reproduction reproduce(const std::vector<Subject>& subjects, const Example* example,
                       const Platform& platform) {
  for (const auto& [index, type, site_count, job] : launches_of(subjects, platform)) {
    const Subject& subject = subjects[index];
    const std::vector<Site> sites = description_of(subject.flow).sites;
    const std::vector<std::uint64_t> members = members_of(subject, job, platform.wave_size);
    for (std::size_t slot = 0; slot < members.size(); ++slot) {
      const Site& site = sites[slot / job.lanes.size()];
      const Call call = call_of(job, slot % job.lanes.size(), members[slot], platform);
      const bool is_wanted = example == nullptr
                                 ? call.members != 0 && call.wave.size() > 1
                                 : inputs_of(call, subject.types[type]) == example->inputs &&
                                       example->text.starts_with(
                                           caller_of(subject, subject.types[type], site, call)) &&
                                       example->text.ends_with(circumstances_of(call) + ")");
      const std::optional<Expected> expected =
          is_wanted ? expected_at(site, subject, call) : std::nullopt;
      if (!expected || (example != nullptr && expected->answer.bits != bits_in(example->expected)))
        continue;
      return reproduce_call(subject, type, {job.block, {call.block.begin(), call.block.end()}},
                            slot / job.lanes.size(), call.thread(), platform);
    }
  }
  refuse_example(example);
}

}  // namespace hipconform::wave
