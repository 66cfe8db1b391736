#include "suites/headers/declarations.hpp"

#include <fmt/core.h>

#include "suites/api/surface.hpp"
#include "suites/headers/facts.hpp"
#include "suites/headers/inclusion.hpp"

namespace hipconform {
namespace {

Check type_check(const std::string& name, std::vector<std::string> covers, std::string rule) {
  return make_fact_check("headers/" + name, std::move(covers), {std::move(rule), "HIP, CUDA"},
                         [name](const Platform&) {
                           return std::vector<FactGroup>{{"wrong_type", listed_facts(name)}};
                         });
}

// Signatures

bool is_function(const ApiItem& item) { return item.kind.ends_with("function"); }

// HIP's NVIDIA platform makes the shuffles from macros, and has nothing of AMD's own.
bool exists_in_cuda(const ApiItem& item) {
  return !item.name.starts_with("__shfl") && !item.name.starts_with("amd_") &&
         item.name != "__hisinf2";
}

// HIP documents neither these functions nor which of them its headers declare.
bool is_device_library(const ApiItem& item) {
  return item.name.starts_with("__ockl_") || item.name.starts_with("__ocml_");
}

std::string_view signature_on(const Platform& platform, const ApiItem& item) {
  if (platform.vendor == Vendor::nvidia && item.name == "__hisinf") return "int(__half)";
  // The library defines it as unsigned, and headers have declared it both ways.
  if (item.name == "__ockl_activelane_u32") return "hc::AnyInt32()";
  return item.signature;
}

void add_signature(FactGroup& group, const ApiItem& item, std::string_view signature) {
  const std::ptrdiff_t row = &item - api_surface().data();
  group.declarations += fmt::format(
      "namespace hc_signatures {{\n"
      "HC_CALL_OF(Call{0}, {1})\n"
      "using Row{0} = hc::Declaration<Call{0}, {2}>;\n"
      "}}\n",
      row, item.name, signature);
  std::string condition = fmt::format("hc_signatures::Row{}::matches", row);
  if (is_device_library(item)) {
    const std::string exists = fmt::format("hc_signatures::Row{}::exists", row);
    group.facts.push_back({exists, fmt::format("{} is not declared", item.name), true});
    condition += " || !" + exists;
  }
  group.facts.push_back(
      {condition, fmt::format("{} is not declared as {}", item.name, item.signature)});
}

FactGroup signatures_in(const ApiHeader& header, const Platform& platform) {
  FactGroup group{"wrong_signature"};
  if (!header.given_to_every_kernel) group.declarations = include_line(header, platform);
  for (const ApiItem& item : api_surface()) {
    if (!item.header.starts_with(header.stem) || !is_function(item)) continue;
    if (platform.vendor == Vendor::nvidia && !exists_in_cuda(item)) continue;
    add_signature(group, item, signature_on(platform, item));
  }
  return group;
}

Check signature_check(std::string_view stem, bool in_cuda) {
  const ApiHeader& header = api_header(stem);
  Check check = make_fact_check(
      fmt::format("headers/signatures_{}", stem), {},
      {fmt::format("each function of {}.h takes and returns just the listed types", stem), "HIP"},
      [&header](const Platform& platform) { return std::vector{signatures_in(header, platform)}; });
  check.skip = [&header, in_cuda](const Platform& platform) -> std::optional<std::string> {
    if (platform.vendor == Vendor::nvidia && !in_cuda) {
      return fmt::format("the functions of {}.h are declared for AMD targets only", header.stem);
    }
    return header.given_to_every_kernel ? std::nullopt : why_not_includable(header, platform);
  };
  return check;
}

// Switches

struct Switch {
  std::string name;
  std::string removes;
  std::vector<std::string> cuda_names;
};

std::vector<FactGroup> switch_facts(const Switch& feature, const Platform& platform) {
  std::vector<std::string> options;
  for (const std::string& name :
       platform.vendor == Vendor::nvidia ? feature.cuda_names : std::vector{feature.name}) {
    options.push_back("-D" + name);
  }
  FactGroup removed{"not_removed", listed_facts(feature.name + " removes"), "", options};
  FactGroup kept{"removed_too_much", listed_facts(feature.name + " keeps"), "", options};
  FactGroup control{"absent_without_switch"};
  for (const Fact& fact : removed.facts) {
    control.facts.push_back(
        {"!(" + fact.expression + ")", fact.expression + " is true without the switch"});
  }
  return {removed, kept, control};
}

Check switch_check(const Switch& feature) {
  return make_fact_check(
      "headers/" + feature.name, {feature.name},
      {"removes " + feature.removes + ", and nothing else", "HIP, CUDA"},
      [feature](const Platform& platform) { return switch_facts(feature, platform); });
}

}  // namespace

std::vector<Check> header_declaration_checks() {
  return {
      type_check("__half", {"__half"},
                 "2 bytes, aligned to 2; copies, moves and __half_raw keep its bits"),
      type_check("__half_raw", {"__half_raw"}, "2 bytes, aligned to 2, with the bits in x"),
      type_check("__half2", {"__half2"},
                 "4 bytes, aligned to 4, with __half members x and y in that order; copies, moves "
                 "and __half2_raw keep its bits"),
      type_check("__half2_raw", {"__half2_raw"},
                 "4 bytes, aligned to 4, with 16-bit members x and y in that order"),
      type_check("half", {"half"}, "another name for __half"),
      type_check("half2", {"half2"}, "another name for __half2"),
      type_check("operator_types", {},
                 "the operators of __half and __half2 return what those of float do"),
      type_check("vector_types", {},
                 "vectors of 2 and 4 have members of the named type and are aligned to their size"),
      signature_check("hip_fp16", true),
      signature_check("hip_ldg", true),
      signature_check("hip_runtime", false),
      signature_check("device_library_decls", false),
      signature_check("hip_gl_interop", false),
      switch_check({"__HIP_NO_HALF_OPERATORS__",
                    "the operators of __half and __half2, so that a program can define its own",
                    {"__CUDA_NO_HALF_OPERATORS__", "__CUDA_NO_HALF2_OPERATORS__"}}),
      switch_check({"__HIP_NO_HALF_CONVERSIONS__",
                    "conversions between __half and the arithmetic types",
                    {"__CUDA_NO_HALF_CONVERSIONS__"}}),
      switch_check({"HIP_NO_HALF", "the names half and half2", {"CUDA_NO_HALF"}}),
  };
}

}  // namespace hipconform
