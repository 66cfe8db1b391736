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
          [](const Platform& platform) { return platform.environment.header_set != "reference"; }};
}

Feature any_declared(const std::vector<OptionalFunction>& functions, std::string if_absent,
                     std::vector<std::string> options) {
  const TextTemplate source(embedded_text(harness_files(), "probes.hip"));
  CompilerTest test{.condition = "false", .options = std::move(options)};
  for (const auto& [name, operand_types] : functions) {
    test.declarations +=
        source.section("is declared", {{"FUNCTION", name}, {"OPERANDS", operand_types}});
    test.condition += " || hc_declared" + name + "()";
  }
  return {functions.front().name,
          {SkipKind::unsupported, std::move(if_absent)},
          std::move(test),
          {},
          true};
}

Feature optional(std::string name, Feature feature) {
  feature.optional_as = std::move(name);
  return feature;
}

}  // namespace hipconform::feature
