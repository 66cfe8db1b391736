
#include <fmt/core.h>

#include <array>

#include "reports/io/embedded.hpp"
#include "reports/io/files.hpp"
#include "reports/model/text.hpp"
#include "suites/check/buffer.hpp"
#include "suites/check/suites.hpp"
#include "suites/constants/definitions.hpp"
#include "suites/procedure/source.hpp"
#include "suites/procedure/tally.hpp"

namespace hipconform {

std::span<const EmbeddedFile> constants_files();

namespace {

// These three are as in constants.hip.
constexpr std::array<std::string_view, 4> type_names{"unknown", "float", "double", "unsigned int"};
constexpr std::uint32_t undefined = 4;
struct Evaluated {
  Bits bits;
  std::uint32_t type;
};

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
  const std::string source = embedded_text(constants_files(), "constants.hip");
  return {.common = installed_header(platform) + head_of(source),
          .own = section_of(source, "constant",
                            {{"KERNEL_NAME", kernel_name(constant)},
                             {"SUBJECT", spelling_on(platform, constant)}})};
}

// Only CUDA's header says which NaN.
bool is_permitted_nan(const ValueType& type, Bits expected, Bits actual, Profile profile) {
  const golden::FloatFormat format = type.float_format();
  return profile == Profile::hip && type.is_floating() && format.is_nan(expected) &&
         (actual & format.nan()) == format.nan();
}

CheckResult evaluate(const MathConstant& constant, Session& session) {
  const Buffer<Evaluated> result(session.device(), 1);
  run_kernel(session.device(), session.kernel(kernel_name(constant)), {}, result.address());
  const auto [bits, type] = result.read().front();

  Tally tally;
  std::string name = spelling_on(session.platform(), constant);
  const std::string_view type_name = type < type_names.size() ? type_names[type] : "unknown";
  if (tally.require(type != undefined, "undefined", name + " is not defined") &&
      tally.require(type_name == constant.type.spelling, "type",
                    fmt::format("the type of {} is {}, expected {}", name, type_name,
                                constant.type.spelling))) {
    Bits expected = constant.value();
    if (is_permitted_nan(constant.type, expected, bits, session.platform().settings.profile)) {
      expected = bits;
      tally.note("the NaN is " + hex_bits(bits, constant.type.bits()));
    }
    tally.plan(1);
    tally.compare("value", expected, bits, [&] { return name; }, constant.type.bits());
  }
  return tally.concluded(true);
}

}  // namespace

std::vector<Check> constants_checks() {
  std::vector<Check> checks;
  for (const MathConstant& constant : math_constants()) {
    checks.push_back(
        {.id = "constants/" + constant.name,
         .covers = {constant.name},
         .rule = {fmt::format("{}, as the nearest {}", constant.meaning, constant.type.spelling),
                  "IEEE 754, CUDA"},
         .programs =
             [constant](const Platform& on) { return std::vector{program_of(constant, on)}; },
         .procedure = [constant](Session& session) { return evaluate(constant, session); },
         .cost = 0.001});
  }
  return checks;
}

}  // namespace hipconform
