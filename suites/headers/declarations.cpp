#include <fmt/core.h>

#include "base/text_template.hpp"
#include "suites/api/surface.hpp"
#include "suites/headers/assertions.hpp"

namespace hipconform::headers {
namespace {

Check& add_type(Suite& suite, const std::string& name, std::string rule) {
  return suite.add(
      name, traits_check({std::move(rule), "HIP, CUDA"}, [name](const Platform&) {
        return std::vector<AssertionGroup>{{Mismatch::wrong_type, listed_assertions(name)}};
      }));
}

void add_bfloat16_type(Suite& suite, const std::string& name, std::string rule) {
  Check& check = add_type(suite, name, std::move(rule));
  check.covers = {suite.covered(name)};
  check.declared_in(header::hip_bf16);
  check.min_cases = [name](const Platform&) { return listed_assertions(name).size(); };
  check.procedure_mutants = {false_assertion()};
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

void add_signature(AssertionGroup& group, const ApiItem& item, std::string_view signature) {
  const std::ptrdiff_t row = &item - api_surface().data();
  group.declarations += TextTemplate(suite_file("traits.hip"))
                            .section("signature", {{"ROW", std::to_string(row)},
                                                   {"FUNCTION", std::string(item.name)},
                                                   {"SIGNATURE", std::string(signature)}});
  std::string condition = fmt::format("hc_signatures::Row{}::matches", row);
  if (is_device_library(item)) {
    const std::string exists = fmt::format("hc_signatures::Row{}::exists", row);
    group.assertions.push_back({exists, fmt::format("{} is not declared", item.name), true});
    condition += " || !" + exists;
  }
  group.assertions.push_back(
      {condition, fmt::format("{} is not declared as {}", item.name, item.signature)});
}

AssertionGroup signatures_in(const Header& header, const Platform& platform) {
  AssertionGroup group{Mismatch::wrong_signature};

  for (const ApiItem& item : api_surface()) {
    if (!item.is_in(header) || !is_function(item)) continue;
    if (platform.vendor == Vendor::nvidia && !exists_in_cuda(item)) continue;
    add_signature(group, item, signature_on(platform, item));
  }
  return group;
}

void add_signatures(Suite& suite, const Header& header, bool in_cuda) {
  Check& check = suite.add(
      fmt::format("signatures_{}", header.stem),
      traits_check({fmt::format("each function of {}.h takes and returns just the listed types",
                                header.stem),
                    "HIP"},
                   [&header](const Platform& platform) {
                     return std::vector{signatures_in(header, platform)};
                   }));
  if (&header != &header::hip_fp16) check.needs.headers.push_back(&header);
  if (!in_cuda)
    check.only_on_amd(
        fmt::format("the functions of {}.h are declared for AMD targets only", header.stem));
}

// Switches

struct Switch {
  std::string name;
  std::string removes;
  std::vector<std::string> cuda_names;
};

std::vector<AssertionGroup> switch_assertions(const Switch& feature, const Platform& platform) {
  std::vector<std::string> options;
  for (const std::string& name :
       platform.vendor == Vendor::nvidia ? feature.cuda_names : std::vector{feature.name}) {
    options.push_back("-D" + name);
  }
  AssertionGroup removed{Mismatch::not_removed, listed_assertions(feature.name + " removes"), "",
                         options};
  AssertionGroup kept{Mismatch::removed_too_much, listed_assertions(feature.name + " keeps"), "",
                      options};
  AssertionGroup control{Mismatch::absent_without_switch};
  for (const Assertion& assertion : removed.assertions) {
    control.assertions.push_back(
        {"!(" + assertion.expression + ")", assertion.expression + " is true without the switch"});
  }
  return {removed, kept, control};
}

void add_switch(Suite& suite, const Switch& feature) {
  Check check = traits_check({"removes " + feature.removes + ", and nothing else", "HIP, CUDA"},
                             std::bind_front(switch_assertions, feature));
  check.covers = {suite.covered(feature.name)};
  suite.add(feature.name, std::move(check));
}

}  // namespace

void add_declarations(Suite& suite) {
  for (const auto& [name, rule] : {
           std::pair{"__half", "2 bytes, aligned to 2; copies, moves and __half_raw keep its bits"},
           {"__half_raw", "2 bytes, aligned to 2, with the bits in x"},
           {"__half2",
            "4 bytes, aligned to 4, with __half members x and y in that order; copies, moves and "
            "__half2_raw keep its bits"},
           {"__half2_raw", "4 bytes, aligned to 4, with 16-bit members x and y in that order"},
           {"half", "another name for __half"},
           {"half2", "another name for __half2"},
       }) {
    add_type(suite, name, rule).covers = {suite.covered(name)};
  }
  add_type(suite, "operator_types",
           "the operators of __half and __half2 return what those of float do");
  add_type(suite, "vector_types",
           "vectors of 2 and 4 have members of the named type and are aligned to their size");

  add_bfloat16_type(suite, "__hip_bfloat16",
                    "2 bytes, aligned to 2; copies, moves and __hip_bfloat16_raw keep its bits");
  add_bfloat16_type(suite, "__hip_bfloat16_raw", "2 bytes, aligned to 2, with the bits in x");
  add_bfloat16_type(suite, "__hip_bfloat162",
                    "4 bytes, aligned to 4, with members x and y in that order; copies, moves and "
                    "__hip_bfloat162_raw keep its bits");
  add_bfloat16_type(suite, "__hip_bfloat162_raw",
                    "4 bytes, aligned to 4, with the bits in x and y in that order");

  add_signatures(suite, header::hip_fp16, true);
  add_signatures(suite, header::hip_ldg, true);
  add_signatures(suite, header::hip_runtime, false);
  add_signatures(suite, header::device_library_decls, false);
  add_signatures(suite, header::hip_gl_interop, false);

  add_switch(suite, {"__HIP_NO_HALF_OPERATORS__",
                     "the operators of __half and __half2, so that a program can define its own",
                     {"__CUDA_NO_HALF_OPERATORS__", "__CUDA_NO_HALF2_OPERATORS__"}});
  add_switch(suite, {"__HIP_NO_HALF_CONVERSIONS__",
                     "conversions between __half and the arithmetic types",
                     {"__CUDA_NO_HALF_CONVERSIONS__"}});
  add_switch(suite, {"HIP_NO_HALF", "the names half and half2", {"CUDA_NO_HALF"}});
}

}  // namespace hipconform::headers
