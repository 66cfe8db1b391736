#include "suites/constants/constants.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/constants_files.hpp"
#include "suites/constants/definitions.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/device/shared_types.hpp"
#include "suites/harness/tally.hpp"

// After the types that it uses.
#include "suites/constants/constants_layout.h"

namespace hipconform::constants {
namespace {

std::string_view spelling_of(hc::ConstantType type) {
  switch (type) {
    case hc::ConstantType::float_type: return "float";
    case hc::ConstantType::double_type: return "double";
    case hc::ConstantType::unsigned_type: return "unsigned int";
    default: return "unknown";
  }
}

// HIP's NVIDIA platform defines each HIP_X as CUDART_X.
std::string spelling_on(const Platform& platform, const MathConstant& constant) {
  return platform.vendor == Vendor::nvidia ? "CUDART" + constant.name.substr(3) : constant.name;
}

std::string kernel_name(const MathConstant& constant) { return "hc_constant_" + constant.name; }

// Before ROCm 6.0, hipRTC's built-in header lacks the constants, and a program includes them.
std::string installed_header(const Platform& platform) {
  const Environment& environment = platform.environment;
  const auto file = std::filesystem::path(environment.toolchain.path) /
                    "include/hip/amd_detail/amd_hip_math_constants.h";
  if (environment.header_set != "vendor" || !std::filesystem::is_regular_file(file)) return "";
  return fmt::format("#if !defined(HIP_PI_F)\n{}\n#endif\n", read_file(file, 1 << 20));
}

Program program_of(const MathConstant& constant, const Platform& platform) {
  const TextTemplate source(embedded_text(constants_files(), "constants.hip"));
  return {.common = installed_header(platform).append(
                        embedded_text(constants_files(), "constants_layout.h")) +
                    source.head(),
          .own = source.section("constant", {{"NAME", kernel_name(constant)},
                                             {"SUBJECT", spelling_on(platform, constant)}})};
}

// Only CUDA's header says which NaN.
bool is_permitted_nan(const ValueType& type, Bits expected, Bits actual, Profile profile) {
  if (profile != Profile::hip || !type.is_floating()) return false;
  const numeric::FloatFormat format = type.float_format();
  return format.is_nan(expected) && (actual & format.nan()) == format.nan();
}

CheckResult evaluate(const MathConstant& constant, Session& session) {
  const Buffer<hc::Evaluated> result(session.device(), 1);
  run_kernel(session.device(), session.kernel(kernel_name(constant)), {}, result.address());
  const auto [bits, type] = result.read().front();

  Tally tally(3);  // It is defined, it has the right type, and it has the right value.
  std::string name = spelling_on(session.platform(), constant);
  const std::string_view type_name = spelling_of(type);
  if (tally.prerequisite(type != hc::ConstantType::undefined, Mismatch::undefined,
                         name + " is not defined") &&
      tally.prerequisite(type_name == constant.type.spelling, Mismatch::type,
                         fmt::format("the type of {} is {}, expected {}", name, type_name,
                                     constant.type.spelling))) {
    Bits expected = constant.value();
    if (is_permitted_nan(constant.type, expected, bits, session.platform().settings.profile)) {
      expected = bits;
      tally.note("the NaN is " + hex_bits(bits, constant.type.bits()));
    }

    tally.compare(Mismatch::value, expected, bits, [&] { return name; }, constant.type.bits());
  }
  return tally.concluded(true);
}

}  // namespace

Suite make_suite() {
  Suite suite("constants", {.header = &header::hip_math_constants,
                            .needed_headers = {&header::hip_math_constants}});
  for (const MathConstant& constant : math_constants()) {
    suite.add(
        constant.name,
        {.covers = {suite.covered(constant.name)},
         .rule = {fmt::format("{}, as the nearest {}", constant.meaning, constant.type.spelling),
                  "IEEE 754, CUDA"},
         .programs =
             [constant](const Platform& on) { return std::vector{program_of(constant, on)}; },
         .procedure = [constant](Session& session) { return evaluate(constant, session); },
         .cost = 0.001});
  }
  return suite;
}

}  // namespace hipconform::constants
