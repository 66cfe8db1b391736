#include "suites/units/units.hpp"

#include <fmt/core.h>

#include <bit>

#include "embedded/units_files.hpp"
#include "suites/numeric/inputs/integer_tuples.hpp"
#include "suites/numeric/inputs/values.hpp"
#include "suites/numeric/oracles/integer_function.hpp"

namespace hipconform::units {
namespace {

using oracle::integer_function;
using Word = std::uint32_t;

// The sweeps of other suites that the default screening takes, by the unit that they reach.
// clang-format off
const std::vector<std::string> default_filters{
    "fp16/__hadd", "fp16/__hmul", "fp16/__hfma", "fp16/__hlt",
    "fp16/__hadd2", "fp16/__hmul2", "fp16/__hfma2",
    "rounding/__fadd_rn", "rounding/__fmul_rn", "rounding/__fmaf_rn",
    "rounding/__dadd_rn", "rounding/__dmul_rn", "rounding/__fma_rn",
    "devlib/__umulhi", "devlib/__popc", "devlib/__clz", "devlib/__brev", "devlib/__byte_perm",
    "devlib/__funnelshift_l",
    "fp16/__float2half", "fp16/__half2float", "rounding/__float2int_rz", "rounding/__int2float_rn",
    "rounding/__double2float_rn", "rounding/__ll2double_rn",
    "units"};
// clang-format on

void add_integer_arithmetic(Suite& suite) {
  const Rule wrapping{"the exact result, modulo 2^32", "C++"};
  const InputSet triples = inputs::integer_tuples(3, 32);
  suite.sweeps("integer_multiply_add", wrapping,
               {sweep_of("a * b + c",
                         integer_function<Word, Word, Word, Word>(
                             "a * b + c", [](Word a, Word b, Word c) { return a * b + c; }),
                         triples)});
  // A change in any bit of any step changes the result.
  suite.sweeps("integer_add_and_logic", wrapping,
               {sweep_of("((a - b) ^ (b & c)) + (a | c)",
                         integer_function<Word, Word, Word, Word>(
                             "((a - b) ^ (b & c)) + (a | c)",
                             [](Word a, Word b, Word c) { return ((a - b) ^ (b & c)) + (a | c); }),
                         triples)});
}

// Every 32-bit value in `a`. Columns choose `b`, which is thus the same in all lanes of a wave.
InputSet words_and_choice() {
  return {"words, with a choice of 8 bits in each column", [](Depth depth, std::uint64_t seed) {
            Domain domain = inputs::values_of(type::u32).make(depth, seed);
            for (Grid& grid : domain.grids) {
              for (std::size_t k = 0; k < grid.columns.size(); ++k)
                grid.columns[k][1] = scrambled(seed + k) & 0xff;
            }
            return Domain{std::move(domain.grids)};
          }};
}

void add_moves(Suite& suite) {
  const Oracle rotated = integer_function<Word, Word, Word>(
      "a, rotated left by 7", [](Word a, Word) { return std::rotl(a, 7); });
  const auto add = [&](const std::string& name, const std::string& rule) -> Check& {
    return suite.sweeps(name, {rule, "HIP"},
                        {shown_as(name + "(a, b)", sweep_of("hc::" + name + "(a, b)", rotated,
                                                            words_and_choice()))});
  };
  add("lane_shuffle", "a value goes to another lane, is rotated there by 7 bits, and comes back");
  add("lane_dpp",
      "a value goes to another lane of its row by DPP, is rotated there by 7 bits, and comes back")
      .only_on_amd("only AMD GPUs have data-parallel primitives");
  add("shared_memory", "a value and its rotation by 7 bits come back from shared memory");
}

void add_approximations(Suite& suite) {
  const auto add = [&](const std::string& name, const ValueType& real) {
    add_agreement(suite, name,
                  shown_as(name + "(a)", sweep_of("hc::" + name + "(a)", unspecified(real, {real}),
                                                  inputs::values_of(real))));
  };
  for (const char* function : {"rcp", "rsqrt", "sqrt", "exp2", "log2", "sin", "cos"})
    add(fmt::format("approximate_{}_f32", function), type::f32);
  for (const char* function : {"rcp", "rsqrt"})
    add(fmt::format("approximate_{}_f64", function), type::f64);
}

}  // namespace

Oracle unspecified(const ValueType& result, std::vector<ValueType> operands) {
  return {Unspecified{{.name = "unspecified", .result = result, .operands = std::move(operands)}}};
}

Check& add_agreement(Suite& suite, const std::string& name, Sweep sweep) {
  return suite.sweeps(
      name,
      {"all compute units give the same bits; this is agreement, not conformance", "agreement"},
      {std::move(sweep)});
}

ScreeningSet make_screening_set() {
  Suite suite("units", {.support = std::string(embedded_text(units_files(), "units.hip"))});
  add_integer_arithmetic(suite);
  add_moves(suite);
  add_approximations(suite);
  add_matrix_instructions(suite);
  return {suite.take_checks(), default_filters};
}

}  // namespace hipconform::units
