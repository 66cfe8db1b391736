// Matrix instructions on raw register operands. Neither vendor fixes the order or the precision of
// their sums, so units can only be compared.

#include <algorithm>

#include "base/text_template.hpp"
#include "embedded/units_files.hpp"
#include "suites/harness/device/amd_processors.hpp"
#include "suites/units/units.hpp"

namespace hipconform::units {
namespace {

struct MatrixType {
  std::string name;  // That of its section in matrix.hip.
  unsigned first_sm;
  std::vector<AmdFamily> families;
};

bool has_instruction(const MatrixType& type, const Platform& platform) {
  if (platform.vendor == Vendor::nvidia) return sm_number(platform) >= type.first_sm;
  const std::optional<AmdFamily> family = amd_family_of(platform.processor);
  // A generic target lacks what only some of its processors have.
  return family && !platform.processor.ends_with("-generic") &&
         std::ranges::count(type.families, *family) > 0 &&
         (family < AmdFamily::gfx10 || platform.wave_size == 32);
}

// A case here is one lane's share of a product, so there are fewer than in other sweeps.
InputSet random_registers() {
  return {"three random registers", [](Depth depth, std::uint64_t seed) {
            Random random(seed);
            const bool quick = depth == Depth::quick;
            return Domain{{random_grid(std::vector(3, type::u32), quick ? 256 : 65536,
                                       quick ? 256 : 16384, random)}};
          }};
}

}  // namespace

void add_matrix_instructions(Suite& suite) {
  using enum AmdFamily;
  const TextTemplate source(embedded_text(units_files(), "matrix.hip"));
  for (const MatrixType& type : {
           MatrixType{"f16", 80, {gfx908, gfx90a, gfx942, gfx950, gfx11, gfx12}},
           MatrixType{"bf16", 80, {gfx908, gfx90a, gfx942, gfx950, gfx11, gfx12}},
           MatrixType{"i8", 80, {gfx908, gfx90a, gfx942, gfx950, gfx11, gfx12}},
           MatrixType{"f32", 80, {gfx908, gfx90a, gfx942, gfx950}},
           MatrixType{"f64", 80, {gfx90a, gfx942, gfx950}},
           MatrixType{"fp8", 89, {gfx942, gfx950, gfx12}},
       }) {
    const std::string name = "matrix_" + type.name;
    Sweep sweep = sweep_of("hc::" + name + "(a, b, c)",
                           unspecified(type::u32, std::vector(3, type::u32)), random_registers());
    sweep.support = source.head() + source.section(type.name);
    add_agreement(suite, name, shown_as(name + "(a, b, c)", std::move(sweep)))
        .needing({name,
                  {SkipKind::not_applicable,
                   "$PROCESSOR$ has no matrix instruction of this type that hip-conform knows"},
                  [type](const Platform& platform) { return has_instruction(type, platform); }});
  }
}

}  // namespace hipconform::units
