#include "suites/runtime/runtime.hpp"

#include <algorithm>
#include <iterator>

#include "reports/io/embedded.hpp"
#include "suites/check/suites.hpp"

namespace hipconform {

std::span<const EmbeddedFile> runtime_files();

namespace runtime {

std::string source_file(std::string_view name) { return embedded_text(runtime_files(), name); }

Program program_of(std::string_view file, std::string_view section,
                   std::initializer_list<Substitution> substitutions) {
  Program program{.own = section_of(source_file(file), section, substitutions)};
  for (const char* name : {"exercise.hip", "indices.hip", "features.hip", "qualifiers.hip"}) {
    program.common += head_of(source_file(name));
  }
  return program;
}

Body just_exercise(std::string kernel, Values (*values)(const Thread&)) {
  return [kernel = std::move(kernel), values](Session& session, Tally& tally) {
    run({kernel, values}, session, tally);
  };
}

Check section_check(std::string_view file, std::string_view name, Rule rule, Body body) {
  return {.id = "runtime/" + std::string(name),
          .covers = {std::string(name)},
          .rule = std::move(rule),
          .programs = [=](const Platform&) { return std::vector{program_of(file, name)}; },
          .procedure =
              [body = std::move(body)](Session& session) {
                Tally tally;
                body(session, tally);
                return tally.concluded();
              },
          .cost = 0.005};
}

decltype(Check::skip) skip_on_nvidia(std::string reason) {
  return [reason = std::move(reason)](const Platform& platform) {
    return platform.vendor == Vendor::nvidia ? std::optional(reason) : std::nullopt;
  };
}

}  // namespace runtime

std::vector<Check> runtime_checks() {
  std::vector<Check> checks;
  for (const auto part : {runtime::index_checks, runtime::feature_checks, runtime::qualifier_checks,
                          runtime::host_checks}) {
    std::ranges::move(part(), std::back_inserter(checks));
  }
  return checks;
}

}  // namespace hipconform
