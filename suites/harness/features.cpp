#include "suites/harness/features.hpp"

#include "base/text_template.hpp"
#include "embedded/harness_files.hpp"

namespace hipconform::feature {

Feature hardware(std::string if_absent) {
  return {"hardware", {SkipKind::environment, std::move(if_absent)}, [](const Platform& platform) {
            return !platform.emulated();
          }};
}

Feature portable_profile() {
  return {"portable_profile",
          {SkipKind::not_applicable, "only CUDA's guide promises this"},
          [](const Platform& platform) { return platform.settings.profile == Profile::portable; }};
}

Feature vendor_headers(std::string if_absent) {
  return {"vendor_headers",
          {SkipKind::unsupported, std::move(if_absent)},
          [](const Platform& platform) { return !uses_reference_headers(platform); }};
}

Feature any_declared(const std::vector<OptionalFunction>& functions, std::string if_absent,
                     std::vector<std::string> options) {
  const TextTemplate source(embedded_text(harness_files(), "probes.hip"));
  CompilerTest test{.condition = "false", .options = std::move(options)};
  // Probes share a compile, and two may ask for different overloads of one name.
  std::string asked;
  for (const auto& [name, operand_types] : functions) asked += name + operand_types;
  const std::string stem = hashed_name("declared", asked);
  for (const auto& [name, operand_types] : functions) {
    test.declarations += source.section(
        "is declared", {{"NAME", stem + name}, {"FUNCTION", name}, {"OPERANDS", operand_types}});
    test.condition.append(" || ").append(stem).append(name).append("()");
  }
  return {stem, {SkipKind::unsupported, std::move(if_absent)}, std::move(test), {}, true};
}

Feature optional(std::string name, Feature feature) {
  feature.optional_as = std::move(name);
  return feature;
}

}  // namespace hipconform::feature
