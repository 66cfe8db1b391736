// Runs a cross-lane function with constant operands and in a loop. Its own check has already run it
// under divergence and in blocks of every shape.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/contexts_files.hpp"
#include "suites/contexts/contexts.hpp"
#include "suites/harness/tally.hpp"
#include "suites/harness/wave/subject.hpp"

namespace hipconform::contexts {
namespace {

using namespace wave;

const Rule same_lanes_in_any_context{
    "where the plain call is right, so is the call with a constant value, width, delta or mask, "
    "and in "
    "a loop that the compiler may unroll",
    "C++, HIP"};

constexpr int cross_lane_trips = 6;  // Unrolling by four then leaves a remainder.
constexpr std::size_t largest_block = 256;

// The operands of one call that do not come from the thread's table.
struct Site {
  std::optional<int> argument;
  std::optional<int> width;
  std::optional<std::uint64_t> value;
  bool full_mask = false;
  bool in_loop = false;  // The argument is then the loop's counter.

  Lane applied_to(Lane lane) const {
    lane.argument = argument.value_or(lane.argument);
    lane.width = width.value_or(lane.width);
    lane.value = value.value_or(lane.value);
    return lane;
  }

  std::vector<std::string> declarations() const {
    std::vector<std::string> all;
    if (argument) all.push_back(fmt::format("int argument = {}", *argument));
    if (width) all.push_back(fmt::format("int width = {}", *width));
    if (value) all.push_back(fmt::format("T value = hc::bit_copy<T>({:#x}ull)", *value));
    return all;
  }

  std::string description() const {
    if (in_loop) return fmt::format("in trip {} of a loop", *argument + 1);
    std::vector<std::string> parts;
    if (full_mask) parts.emplace_back("full mask");
    if (value) parts.push_back(fmt::format("value {:#x}", *value));
    if (argument) parts.push_back(fmt::format("argument {}", *argument));
    if (width) parts.push_back(fmt::format("width {}", *width));
    return "with the constant " + joined(parts, ", ");
  }
};

// One form of the call, on one of its types.
struct Form {
  const Subject& plain;
  std::uint32_t type;

  const ValueType& value_type() const { return plain.types[type]; }
  bool takes(std::string_view operand) const {
    return plain.call.find(operand) != std::string::npos;
  }
  std::string kernel() const {
    return hashed_name("contexts", plain.call + std::string(value_type().spelling));
  }
};

std::uint64_t full_mask(const Platform& platform) {
  return ~std::uint64_t{0} >> (64 - platform.wave_size);
}

// Compiling the calls is what takes the time. The overloads for other types are built on the first,
// so at quick depth they get only the arguments and widths that reductions and scans use.
bool gets_every_constant(const Form& form, const Platform& platform) {
  return form.type == 0 || platform.settings.depth != Depth::quick;
}

std::vector<Site> constant_argument_sites(const Form& form, const Platform& platform) {
  const auto size = static_cast<int>(platform.wave_size);
  const bool every = gets_every_constant(form, platform);
  const bool masked = form.plain.takes_mask;
  // A _sync form is several times the size of the shuffle that it ends in.
  const bool every_pair = every && (!masked || platform.settings.depth != Depth::quick);
  std::vector<Site> sites;
  for (int argument = 0; argument < size && form.takes("argument"); ++argument) {
    const bool common = std::has_single_bit(static_cast<unsigned>(argument)) || argument < 4;
    if (every || (common && !form.takes("width"))) sites.push_back({argument, {}, {}, masked});
    if (every && masked && argument < 2) sites.push_back({argument});
    for (int width = 1; width <= size && form.takes("width"); width *= 2) {
      if (every_pair || argument == width / 2 || (every && common && argument < width)) {
        sites.push_back({argument, width, {}, masked});
      }
    }
  }
  for (int width = 1; width <= size && every && form.takes("width"); width *= 2) {
    sites.push_back({{}, width, {}, masked});
  }
  return sites;
}

std::vector<Site> constant_value_sites(const Form& form, const Platform& platform) {
  const bool every = gets_every_constant(form, platform);
  const bool masked = form.plain.takes_mask;
  std::vector<Site> sites;
  const std::uint64_t top_bit = std::uint64_t{1} << (form.value_type().bits() - 1);
  for (const std::uint64_t value :
       {std::uint64_t{1}, std::uint64_t{0}, std::uint64_t{2}, top_bit}) {
    if (!form.takes("value") || (form.plain.moves_values && (value != 1 || !every))) continue;
    sites.push_back({.value = value});
    if (masked && every) sites.push_back({.value = value, .full_mask = true});
  }
  if (masked && every) sites.push_back({.full_mask = true});
  return sites;
}

std::vector<Site> sites_of(const Form& form, const Platform& platform) {
  std::vector<Site> sites(cross_lane_trips);
  for (int trip = 0; trip < cross_lane_trips; ++trip)
    sites[trip] = {.argument = trip, .in_loop = true};
  std::ranges::move(constant_argument_sites(form, platform), std::back_inserter(sites));
  std::ranges::move(constant_value_sites(form, platform), std::back_inserter(sites));
  return sites;
}

Program program_of(const Form& form, const Platform& platform) {
  Substitutions values{{"NAME", form.kernel()},
                       {"EXPRESSION", form.plain.call},
                       {"TYPE", std::string(form.value_type().spelling)},
                       {"FULL_MASK", fmt::format("{:#x}ull", full_mask(platform))},
                       {"UNROLLING", gets_every_constant(form, platform) ? "4" : "1"},
                       {"SITES", ""},
                       {"FULL_MASK_SITES", ""}};
  const std::vector<Site> sites = sites_of(form, platform);
  for (std::size_t k = cross_lane_trips; k < sites.size(); ++k) {
    std::string constants;
    for (const std::string& declaration : sites[k].declarations())
      constants += "const " + declaration + ";";
    values[sites[k].full_mask ? "FULL_MASK_SITES" : "SITES"] +=
        fmt::format("{}_SITE({}, {})\n", form.kernel(), k, constants);
  }
  return wave::program_of(
      TextTemplate(embedded_text(contexts_files(), "cross_lane.hip")).section("kernel", values));
}

// One block from each of the plain check's jobs, followed by the same block with all its lanes
// taking part.
std::vector<Job> jobs_of(const Form& form, const Platform& platform, Random& random) {
  std::vector<Job> jobs;
  for (const Job& whole : form.plain.jobs(form.value_type(), platform, random)) {
    const std::size_t size = size_of(whole.block);
    if (size > largest_block) continue;
    const auto block =
        std::span(whole.lanes).subspan(random() % (whole.lanes.size() / size) * size, size);
    Job& job = jobs.emplace_back(whole.block, std::vector(block.begin(), block.end()));
    for (const Lane& lane : block) job.lanes.push_back({lane.value, lane.argument, lane.width});
  }
  return jobs;
}

struct Launch {
  std::size_t form;
  std::vector<Site> sites;
  Job job;
  // For the plain kernel: the job once for each site, with that site's operands in its table.
  Job plain_job;
};

Launch launch_of(std::size_t form, std::vector<Site> sites, Job job) {
  Job plain_job{job.block};
  for (const Site& site : sites) {
    for (const Lane& lane : job.lanes) plain_job.lanes.push_back(site.applied_to(lane));
  }
  return {form, std::move(sites), std::move(job), std::move(plain_job)};
}

// A subject for each different call, with the flow that makes it once. Of those that a check has
// with the same call, the one with the most types is taken.
std::vector<Subject> plain_calls(std::vector<Subject> subjects) {
  std::ranges::stable_sort(subjects, std::greater{},
                           [](const Subject& subject) { return subject.types.size(); });
  std::vector<Subject> calls;
  for (Subject& subject : subjects) {
    if (std::ranges::count(calls, subject.call, &Subject::call) != 0) continue;
    subject.flow = Flow::once;
    calls.push_back(std::move(subject));
  }
  return calls;
}

// Its programs are that of each plain call, and then that of each form.
class CallsInContexts {
 public:
  explicit CallsInContexts(const std::vector<Subject>& subjects) : calls_(plain_calls(subjects)) {
    for (const Subject& call : calls_) {
      for (std::uint32_t type = 0; type < call.types.size(); ++type) forms_.push_back({call, type});
    }
  }
  CallsInContexts(const CallsInContexts&) = delete;
  CallsInContexts& operator=(const CallsInContexts&) = delete;

  std::vector<Program> plain_programs() const {
    std::vector<Program> programs;
    programs.reserve(calls_.size());
    for (const Subject& call : calls_) programs.push_back(wave::program_of(call));
    return programs;
  }

  std::vector<Program> programs(const Platform& platform) const {
    std::vector<Program> programs = plain_programs();
    for (const Form& form : forms_) programs.push_back(program_of(form, platform));
    return programs;
  }

  GenericMutant mutant() const {
    return wrong_bit_in(calls_.size(), calls_.front().call + " in these contexts alone");
  }

  CheckResult run(Session& session) const {
    const Platform& platform = session.platform();
    Random random(platform.settings.seed);
    std::vector<Launch> launches;
    std::uint64_t planned = 0;
    for (std::size_t form = 0; form < forms_.size(); ++form) {
      for (Job& job : jobs_of(forms_[form], platform, random)) {
        const Launch& launch = launches.emplace_back(
            launch_of(form, sites_of(forms_[form], platform), std::move(job)));
        planned += launch.sites.size() * launch.job.lanes.size();
      }
    }
    Tally tally(planned);
    std::vector<wave::JobLaunch> jobs;
    for (const auto& [index, sites, job, plain_job] : launches) {
      const Form& form = forms_[index];
      jobs.push_back({session.kernel(kernel_name(form.plain), &form.plain - calls_.data()),
                      &plain_job, form.type, 1,
                      members_of(form.plain, plain_job, platform.wave_size)});
      jobs.push_back({session.kernel(form.kernel(), calls_.size() + index), &job, cross_lane_trips,
                      static_cast<unsigned>(sites.size()),
                      members_of(form.plain, job, platform.wave_size)});
    }
    const std::vector<std::vector<Answer>> answers = run_jobs(session.device(), jobs);
    for (std::size_t k = 0; k < launches.size(); ++k)
      judge(launches[k], jobs[2 * k].masks, answers[2 * k], answers[2 * k + 1], platform, tally);
    return tally.concluded();
  }

 private:
  void judge(const Launch& launch, const std::vector<std::uint64_t>& members,
             const std::vector<Answer>& plain, const std::vector<Answer>& answers,
             const Platform& platform, Tally& tally) const {
    const auto& [index, sites, job, plain_job] = launch;
    const Form& form = forms_[index];
    for (std::size_t slot = 0; slot < answers.size(); ++slot) {
      const Site& site = sites[slot / job.lanes.size()];
      const Call call = call_of(plain_job, slot, members[slot], platform);
      const bool is_made = site.full_mask ? call.members == full_mask(platform) : call.members != 0;
      const std::optional<Expected> expected = is_made ? form.plain.expect(call) : std::nullopt;
      if (!expected) {
        tally.leave_out();
      } else if (accepts(*expected, answers[slot], call.wave) ||
                 !accepts(*expected, plain[slot], call.wave)) {
        tally.count_right();
      } else {
        tally.count_wrong(site.in_loop ? Mismatch::in_loop : Mismatch::with_constants,
                          answers[slot].bits,
                          [&] { return example(form, site, call, answers[slot], plain[slot]); });
      }
    }
  }

  static Example example(const Form& form, const Site& site, const Call& call, const Answer& actual,
                         const Answer& plain) {
    return {.inputs = inputs_of(call, form.value_type()),
            .expected = hex_bits(plain.bits, 64),
            .actual = hex_bits(actual.bits, 64),
            .text = fmt::format("{} on {} {}, lane {}: {}, but the plain call gives {}",
                                form.plain.function, form.value_type().spelling, site.description(),
                                call.lane, text_of(actual), text_of(plain))};
  }

  std::vector<Subject> calls_;
  std::vector<Form> forms_;
};

}  // namespace

Check cross_lane_check(const Check& plain) {
  const auto calls = std::make_shared<const CallsInContexts>(*plain.cross_lane_calls);
  return {.rule = same_lanes_in_any_context,
          .needs = {.working_code = [calls](const Platform&) { return calls->plain_programs(); }},
          .programs = [calls](const Platform& platform) { return calls->programs(platform); },
          .procedure = [calls](Session& session) { return calls->run(session); },
          .cost = 0.1,
          .procedure_mutants = {calls->mutant()}};
}

}  // namespace hipconform::contexts
