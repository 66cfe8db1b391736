#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <span>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "suites/harness/tally.hpp"
#include "suites/headers/headers.hpp"

namespace hipconform::headers {
namespace {

using Headers = std::vector<const Header*>;

struct Build {
  std::string description;
  Program program;
};

using Builds = std::function<std::vector<Build>(const Platform&)>;

Headers includable(const Platform& platform, std::span<const Header* const> among = header::core) {
  Headers headers;
  for (const Header* header : among) {
    if (!why_not_includable(*header, platform)) headers.push_back(header);
  }
  return headers;
}

// A unit that includes `headers` in that order, and uses them.
std::string unit(const Headers& headers, const Platform& platform) {
  std::string text;
  for (const Header* header : headers) {
    text += include_line(*header, platform) + fmt::format("#define HC_USE_{}\n", header->stem);
  }
  return text + suite_file("uses.hip");
}

// Uses the whole set: what can be included, and what the compiler's built-in header holds.
std::string whole_unit(const Platform& platform) {
  return "#define HC_USE_host_defines\n#define HC_USE_hip_runtime\n"
         "#define HC_USE_hip_fp16\n#define HC_USE_hip_ldg\n" +
         unit(includable(platform), platform);
}

Program bare_program(std::string source, std::vector<std::string> options = {}) {
  return {.own = std::move(source),
          .options = std::move(options),
          .may_be_rejected = true,
          .bare = true};
}

// The first error, without the temporary folder that the compiler worked in.
std::string first_error(std::string_view log) {
  std::string text = first_line_of(from_first_error(log));
  if (text.starts_with('/')) text.erase(0, text.rfind('/', text.find(':')) + 1);
  return text;
}

CheckResult judge(const std::vector<Build>& builds, const Session& session) {
  Tally tally(builds.size());
  for (std::size_t index = 0; index < builds.size(); ++index) {
    const BuiltProgram& outcome = session.program(index);
    tally.require(outcome.built, Mismatch::rejected,
                  builds[index].description + ": " + first_error(outcome.log));
  }
  CheckResult result = tally.concluded(true);
  if (result.mismatches > 0) result.reason = "does not build with " + result.examples.front().text;
  return result;
}

Check& add_build(Suite& suite, const std::string& name, Rule rule, const Builds& builds) {
  const auto programs = [builds](const Platform& platform) {
    std::vector<Program> all;
    std::ranges::transform(builds(platform), std::back_inserter(all), &Build::program);
    return all;
  };
  const auto reproduce = [builds](const Example* example, const Platform& platform) {
    for (const Build& build : builds(platform)) {
      if (example != nullptr && !example->text.starts_with(build.description + ": ")) continue;
      if (!build.program.linked_unit.empty()) throw InputError("repro cannot link two units");
      return Reproduction{Reproduction::Kind::builds, {build.program}};
    }
    refuse_example(example);
  };
  return suite.add(
      name, {.rule = std::move(rule),
             .programs = programs,
             .procedure =
                 [builds](Session& session) { return judge(builds(session.platform()), session); },
             .reproduce = reproduce});
}

Feature includable_headers(std::size_t count) {
  return {"includable_headers",
          {SkipKind::unsupported,
           "hipRTC's built-in header comes whole, and --headers gave too few files to include"},
          [count](const Platform& platform) { return includable(platform).size() >= count; }};
}

std::vector<Build> together(const Platform& platform) {
  return {{"every header", bare_program(whole_unit(platform))}};
}

std::vector<Build> twice(const Platform& platform) {
  const Headers once = includable(platform);
  Headers repeated = once;
  repeated.insert(repeated.end(), once.begin(), once.end());
  return {{"every header twice", bare_program(unit(repeated, platform))}};
}

std::vector<Build> pairs(const Platform& platform) {
  const Headers headers = includable(platform);
  std::vector<Build> builds;
  for (const Header* first : headers) {
    for (const Header* second : headers) {
      if (first == second) continue;
      builds.push_back({fmt::format("{}.h and then {}.h", first->stem, second->stem),
                        bare_program(unit({first, second}, platform))});
    }
  }
  return builds;
}

std::vector<Build> linked_units(const Platform& platform) {
  Program program = bare_program("#define HC_LINKING_UNIT\n" + whole_unit(platform));
  program.linked_unit = "#define HC_LINKED_UNIT\n" + whole_unit(platform);
  return {{"two linked units", std::move(program)}};
}

std::vector<Build> beside_standard_names(const Platform& platform) {
  return {{"the standard library's names defined",
           bare_program(suite_file("standard_names.hip") + whole_unit(platform))}};
}

void add_alone(Suite& suite, const Header& header) {
  const auto alone = [&header](const Platform& platform) {
    return std::vector<Build>{
        {fmt::format("{}.h alone", header.stem), bare_program(unit({&header}, platform))}};
  };
  add_build(suite, fmt::format("alone_{}", header.stem),
            {fmt::format("{}.h builds with no other header included", header.stem), "C++"}, alone)
      .needs.header_files = {&header};
}

Program program_with(const Headers& headers, const Platform& platform, bool with_preambles) {
  Program program = bare_program("");
  add_includes(headers, platform, program);
  program.own = (with_preambles ? program.includes : "") + unit(headers, platform);
  return program;
}

void complete_installed(Check& check, const Builds& builds) {
  check.min_cases = [builds](const Platform& platform) {
    return std::min<std::size_t>(builds(platform).size(), 1);
  };
  check.procedure_mutants = {
      {"the first unit does not build", 0, "static_assert(false, \"planted\");"}};
}

void add_installed_header(Suite& suite, const Header& header) {
  const auto add = [&](std::string_view how, std::string_view rule, const Headers& headers) {
    // A header that lacks an #include fails alone, and so need not fail every other check.
    const Builds builds = [how, headers](const Platform& platform) {
      // A built-in header's preamble puts back what --headers DIR cuts out of hipRTC's own.
      const bool with_preambles =
          headers.size() > 1 || (headers.front()->built_in && platform.vendor == Vendor::amd);
      return std::vector<Build>{{fmt::format("{}.h {}", headers.front()->stem, how),
                                 program_with(headers, platform, with_preambles)}};
    };
    Check& check = add_build(suite, fmt::format("{}_{}", how, header.stem),
                             {fmt::format("{}.h {}", header.stem, rule), "C++"}, builds);
    check.needs.header_files = {&header};
    complete_installed(check, builds);
  };
  add("alone", "builds with no other header included", {&header});
  add("twice", "can be included again", {&header, &header});
}

// A header that is built in is part of every unit, so quick depth pairs only the others.
std::vector<Build> installed_pairs(const Platform& platform) {
  Headers headers = includable(platform, header::installed);
  if (platform.settings.depth == Depth::quick)
    std::erase_if(headers, [](const Header* header) { return header->built_in; });
  std::vector<Build> builds;
  for (const Header* first : headers) {
    for (const Header* second : headers) {
      if (first == second) continue;
      builds.push_back({fmt::format("{}.h and then {}.h", first->stem, second->stem),
                        program_with({first, second}, platform, true)});
    }
  }
  return builds;
}

void add_installed_pairs(Suite& suite) {
  Check& check =
      add_build(suite, "installed_pairs",
                {"any two headers of the include folder build together, in either order", "C++"},
                installed_pairs);
  check.needs.header_files = {&header::hip_bf16, &header::hip_fp8};
  complete_installed(check, installed_pairs);
}

void add_standard(Suite& suite, int year) {
  const std::string standard = fmt::format("c++{}", year % 100);
  const std::string option = "-std=" + standard;
  add_build(suite, standard, {"the headers build with " + option, "HIP"},
            [year, option](const Platform& platform) {
              const std::string source =
                  fmt::format("#define HC_STANDARD {}\n{}", year, whole_unit(platform));
              return std::vector<Build>{{option, bare_program(source, {option})}};
            });
}

}  // namespace

void add_builds(Suite& suite) {
  add_build(suite, "together", {"all the headers build in one unit", "HIP"}, together);
  add_build(suite, "twice", {"including a header again changes nothing", "C++"}, twice)
      .needing(includable_headers(1));
  add_build(suite, "pairs", {"any two headers build together, in either order", "C++"}, pairs)
      .needing(includable_headers(2));
  add_build(suite, "linked_units",
            {"two units that have the headers link, with no symbol defined twice", "C++"},
            linked_units);
  add_build(suite, "beside_std",
            {"the headers do not redefine names of the standard library", "C++"},
            beside_standard_names)
      .needing(
          {"no_standard_library",
           {SkipKind::not_applicable, "the headers on disk include the standard library itself"},
           [](const Platform& platform) { return !platform.builds_offline(); }});
  for (const Header* header : header::core) add_alone(suite, *header);
  for (const Header* header : header::installed) add_installed_header(suite, *header);
  add_installed_pairs(suite);
  for (const int year : {2014, 2017, 2020}) add_standard(suite, year);
}

}  // namespace hipconform::headers
