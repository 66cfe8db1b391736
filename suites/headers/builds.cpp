// Whether the headers build, however a program includes them.
#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "reports/io/split.hpp"
#include "reports/model/conclude.hpp"
#include "suites/check/suites.hpp"
#include "suites/headers/declarations.hpp"
#include "suites/headers/facts.hpp"
#include "suites/headers/inclusion.hpp"

namespace hipconform {
namespace {

using Headers = std::vector<const ApiHeader*>;

struct Build {
  std::string description;
  Program program;
};

using Builds = std::function<std::vector<Build>(const Platform&)>;

Headers includable(const Platform& platform) {
  Headers headers;
  for (const ApiHeader& header : api_headers) {
    if (!why_not_includable(header, platform)) headers.push_back(&header);
  }
  return headers;
}

// A unit that includes `headers` in that order, and uses them.
std::string unit(const Headers& headers, const Platform& platform) {
  std::string text;
  for (const ApiHeader* header : headers) {
    text += include_line(*header, platform) + fmt::format("#define HC_USE_{}\n", header->stem);
  }
  return text + header_suite_file("uses.hip");
}

// Uses the whole set: what can be included, and what the compiler's built-in header holds.
std::string whole_unit(const Platform& platform) {
  return "#define HC_USE_host_defines\n#define HC_USE_hip_runtime\n"
         "#define HC_USE_hip_fp16\n#define HC_USE_hip_ldg\n" +
         unit(includable(platform), platform);
}

Program probe(std::string source, std::vector<std::string> options = {}) {
  return {.own = std::move(source), .options = std::move(options), .probe = true, .bare = true};
}

// The first error, without the temporary folder that the compiler worked in.
std::string first_error(std::string_view log) {
  const std::vector<std::string_view> lines = split(log, "\n");
  const auto error = std::ranges::find_if(
      lines, [](std::string_view line) { return line.find("error") != std::string_view::npos; });
  std::string text(error == lines.end() ? lines.front() : *error);
  if (text.starts_with('/')) text.erase(0, text.rfind('/', text.find(':')) + 1);
  return text;
}

CheckResult judge(const std::vector<Build>& builds, const Session& session) {
  const std::string mismatch_class = "rejected";
  CheckResult result{.planned = builds.size(), .exhaustive = true};
  for (std::size_t index = 0; index < builds.size(); ++index) {
    const BuiltProgram& outcome = session.program(index);
    ++result.compared;
    if (outcome.built) continue;
    ++result.mismatches;
    ++result.classes[mismatch_class];
    offer_example(result, {.expected = "0x1",
                           .actual = "0x0",
                           .mismatch_class = mismatch_class,
                           .text = builds[index].description + ": " + first_error(outcome.log),
                           .rank = index});
  }
  conclude(result);
  if (result.mismatches > 0) result.reason = "does not build with " + result.examples.front().text;
  return result;
}

Check build_check(const std::string& name, Rule rule, const Builds& builds,
                  decltype(Check::skip) skip = {}) {
  return {.id = "headers/" + name,
          .rule = std::move(rule),
          .skip = std::move(skip),
          .programs =
              [builds](const Platform& platform) {
                std::vector<Program> programs;
                std::ranges::transform(builds(platform), std::back_inserter(programs),
                                       &Build::program);
                return programs;
              },
          .procedure =
              [builds](Session& session) { return judge(builds(session.platform()), session); }};
}

auto skip_unless_includable(std::size_t count) {
  return [count](const Platform& platform) -> std::optional<std::string> {
    if (includable(platform).size() >= count) return std::nullopt;
    return "hipRTC's built-in header comes whole, and --headers gave too few files to include";
  };
}

std::vector<Build> together(const Platform& platform) {
  return {{"every header", probe(whole_unit(platform))}};
}

std::vector<Build> twice(const Platform& platform) {
  const Headers once = includable(platform);
  Headers repeated = once;
  repeated.insert(repeated.end(), once.begin(), once.end());
  return {{"every header twice", probe(unit(repeated, platform))}};
}

std::vector<Build> pairs(const Platform& platform) {
  const Headers headers = includable(platform);
  std::vector<Build> builds;
  for (const ApiHeader* first : headers) {
    for (const ApiHeader* second : headers) {
      if (first == second) continue;
      builds.push_back({fmt::format("{}.h and then {}.h", first->stem, second->stem),
                        probe(unit({first, second}, platform))});
    }
  }
  return builds;
}

std::vector<Build> linked_units(const Platform& platform) {
  Program program = probe("#define HC_LINKING_UNIT\n" + whole_unit(platform));
  program.linked_unit = "#define HC_LINKED_UNIT\n" + whole_unit(platform);
  return {{"two linked units", std::move(program)}};
}

std::vector<Build> beside_standard_names(const Platform& platform) {
  return {{"the standard library's names defined",
           probe(header_suite_file("standard_names.hip") + whole_unit(platform))}};
}

Check alone_check(const ApiHeader& header) {
  return build_check(
      fmt::format("alone_{}", header.stem),
      {fmt::format("{}.h builds with no other header included", header.stem), "C++"},
      [&header](const Platform& platform) {
        return std::vector<Build>{
            {fmt::format("{}.h alone", header.stem), probe(unit({&header}, platform))}};
      },
      [&header](const Platform& platform) { return why_not_includable(header, platform); });
}

Check standard_check(int year) {
  const std::string standard = fmt::format("c++{}", year % 100);
  const std::string option = "-std=" + standard;
  return build_check(standard, {"the headers build with " + option, "HIP"},
                     [year, option](const Platform& platform) {
                       const std::string source =
                           fmt::format("#define HC_STANDARD {}\n{}", year, whole_unit(platform));
                       return std::vector<Build>{{option, probe(source, {option})}};
                     });
}

}  // namespace

std::vector<Check> headers_checks() {
  std::vector<Check> checks{
      build_check("together", {"all the headers build in one unit", "HIP"}, together),
      build_check("twice", {"including a header again changes nothing", "C++"}, twice,
                  skip_unless_includable(1)),
      build_check("pairs", {"any two headers build together, in either order", "C++"}, pairs,
                  skip_unless_includable(2)),
      build_check("linked_units",
                  {"two units that have the headers link, with no symbol defined twice", "C++"},
                  linked_units),
      build_check("beside_std",
                  {"the headers do not redefine names of the standard library", "C++"},
                  beside_standard_names),
  };
  for (const ApiHeader& header : api_headers) checks.push_back(alone_check(header));
  for (const int year : {2014, 2017, 2020}) checks.push_back(standard_check(year));
  std::ranges::move(header_declaration_checks(), std::back_inserter(checks));
  return checks;
}

}  // namespace hipconform
