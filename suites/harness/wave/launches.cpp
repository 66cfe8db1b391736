#include "suites/harness/wave/launches.hpp"

#include <fmt/core.h>

namespace hipconform::wave {
namespace {

bool goes_on(const Lane& lane) { return lane.path != Lane::returns_early; }

template <Lane::Path path>
bool takes(const Lane& lane) {
  return lane.path == path;
}
template <unsigned trip>
bool makes_trip(const Lane& lane) {
  return goes_on(lane) && lane.trips >= trip;
}

}  // namespace

bool Site::divergent() const { return reached_by != goes_on; }

FlowDescription description_of(Flow flow) {
  if (flow == Flow::once) return {"once", {{"", goes_on}}};
  if (flow == Flow::unset) {
    return {"unset",
            {{" of a value that only its source set", goes_on},
             {", in the branch that sets its value", takes<Lane::first_arm>, false}}};
  }
  return {"diverging",
          {{" before a branch", goes_on},
           {" in a branch", takes<Lane::first_arm>},
           {" in the other arm of a branch", takes<Lane::second_arm>},
           {" in a loop's first trip", makes_trip<1>},
           {" in a loop's second trip", makes_trip<2>},
           {" in a loop's third trip", makes_trip<3>},
           {" after a loop", goes_on}}};
}

std::vector<Launch> launches_of(const std::vector<Subject>& subjects, const Platform& platform) {
  std::vector<Launch> launches;
  Random random(platform.settings.seed);
  for (std::size_t index = 0; index < subjects.size(); ++index) {
    const Subject& subject = subjects[index];
    const auto sites = static_cast<unsigned>(description_of(subject.flow).sites.size());
    for (std::uint32_t type = 0; type < subject.types.size(); ++type) {
      for (Job& job : subject.jobs(subject.types[type], platform, random))
        launches.push_back({index, type, sites, std::move(job)});
    }
  }
  return launches;
}

std::optional<Expected> expected_at(const Site& site, const Subject& subject, const Call& call) {
  if (call.members != 0 && site.is_call) return subject.expect(call);
  return Expected{call.members == 0 ? unwritten : Answer{1, 1}};
}

std::string caller_of(const Subject& subject, const ValueType& type, const Site& site,
                      const Call& call) {
  return fmt::format("{} on {}{}: lane {}", subject.function, type.spelling, site.where, call.lane);
}

std::string circumstances_of(const Call& call) {
  const Lane& lane = call.wave[call.lane];
  const auto [x, y, z] = call.block_shape;
  return fmt::format(
      "{}{}block {}x{}x{}",
      lane.width == 0 ? "" : fmt::format("argument {}, width {}, ", lane.argument, lane.width),
      call.members == 0 ? "" : fmt::format("calling lanes {:#x}, ", call.members), x, y, z);
}

}  // namespace hipconform::wave
