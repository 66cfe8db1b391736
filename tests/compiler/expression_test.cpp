// The expression language: its syntax, its two evaluators, its inputs and its generator.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "suites/numeric/expression/defined_cases.hpp"
#include "suites/numeric/expression/evaluate.hpp"
#include "suites/numeric/expression/generator.hpp"
#include "suites/numeric/expression/reduction.hpp"
#include "suites/numeric/expression/text.hpp"
#include "tests/golden/oracle_checks.hpp"
#include "tests/support/product.hpp"

namespace hipconform::testing {
namespace {

using expression::Expression;
using expression::parse_declaration;
using ::testing::HasSubstr;

std::optional<Bits> value_of(std::string_view declaration, const Operands& x) {
  const auto value = plain_value(parse_declaration(declaration).root, x);
  return value ? std::optional(value->bits) : std::nullopt;
}

std::string complaint_about(const std::string& text) try {
  return "accepted as " + source_of(expression::parse(text, {type::i32, type::f32}).root);
} catch (const expression::Error& error) {
  return error.what();
}

std::vector<Expression> generated(std::size_t count) {
  Random random(7);
  std::vector<Expression> all;
  while (all.size() < count) all.push_back(expression::generate(random, all.size() % 2 == 0));
  return all;
}

TEST(Expression, HasTheRightValuesWhereRocmHasWrongOnes) {
  EXPECT_EQ(value_of("short a, short b: a / b", {0x8000, 0xffff}), 32768);
  EXPECT_EQ(value_of("short a, short b: (unsigned)a / (unsigned)b", {0xffff, 1}), 0xffffffff);
  EXPECT_EQ(value_of("unsigned int a, unsigned int b, unsigned long long c: "
                     "(unsigned long long)(a & 0xffffff) * (b & 0xffffff) + c",
                     {1 << 24, 1, 0}),
            0);
}

TEST(Expression, HasNoValueWhereTheBehaviourIsUndefined) {
  for (const auto& [text, x] : std::vector<std::pair<const char*, Operands>>{
           {"int a, int b: a / b", {1, 0}},
           {"int a, int b: a % b", {0x80000000, 0xffffffff}},
           {"int a: -a", {0x80000000}},
           {"int a: a + 1", {0x7fffffff}},
           {"unsigned short a: a * a", {0xffff}},
           {"int a: a << 1", {0xffffffff}},
           {"int a: a << 2", {0x40000000}},
           {"unsigned int a, long long b: a >> b", {1, Bits{1} << 32}},
           {"float a: (unsigned char)a", {0x43800000}},
           {"float a: (unsigned int)a", {0xbf800000}},
           {"float a: (int)a", {0x7fc00000}}}) {
    EXPECT_EQ(value_of(text, x), std::nullopt) << text;
    EXPECT_TRUE(may_be_undefined(parse_declaration(text).root)) << text;
  }
  EXPECT_EQ(value_of("int a: a << 1", {0x40000000}), 0x80000000);
  EXPECT_EQ(value_of("float a: (unsigned int)a", {0xbf000000}), 0);
  EXPECT_EQ(value_of("int a: a != 0 && 1 / a", {0}), 0);
  EXPECT_EQ(value_of("int a: a ? 1 / a : 5", {0}), 5);
}

TEST(Expression, AMistakeIsNamedWithItsPlace) {
  for (const auto& [text, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"a +", "at its end, expected a value"},
           {"(a + 1", "expected \")\""},
           {"a 1", "at \"1\", expected an operator"},
           {"a + c", "c is no operand; they are a to b"},
           {"a % b", "% takes integers only"},
           {"f(a)", "there is no function f"},
           {"a + 010", "expected a number"},
           {"a + 99999999999999999999", "expected a number"},
           {"(int", "expected \")\""},
           {std::string(900, '(') + "a", "nested more than 48 deep"},
           {std::string(900, '~') + "a", "nested more than 48 deep"},
           {joined(std::vector<std::string>(49, "a"), "+"), "nested more than 48 deep"},
           {std::string(2001, ' '), "longer than 2000 characters"}}) {
    EXPECT_THAT(complaint_about(text), HasSubstr(complaint));
  }
  EXPECT_EQ(complaint_about("a+a*2<<1|a?- -b:.5f"),
            "accepted as (((a + a * 2) << 1) | a) ? -(-b) : 0.5f");
}

TEST(Expression, DamagedTextIsRefusedOrReadAndNeverCrashes) {
  Random random(1);
  constexpr std::string_view letters = "ab01xfu.()+-*/%<>=!~&|^?:, \xff";
  std::size_t accepted = 0;
  for (const Expression& expression : generated(300)) {
    std::string text = source_of(expression.root);
    text[random() % text.size()] = letters[random() % letters.size()];
    accepted += complaint_about(text).starts_with("accepted");
  }
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, 300);
}

TEST(Expression, ItsTextIsReadBackAsTheSameTree) {
  Random random(1);
  for (const Expression& expression : generated(500)) {
    const std::string text = declaration_of(expression);
    const Expression again = parse_declaration(text);
    ASSERT_EQ(declaration_of(again), text);
    ASSERT_EQ(node_count(again.root), node_count(expression.root)) << text;
    for (const Operands& x : draw_defined_cases(expression, 4, random))
      ASSERT_EQ(value_of(text, x), plain_value(expression.root, x)->bits) << text;
  }
}

// Its sanitizer also stops at any case with undefined behaviour that the evaluator has let through.
TEST(Expression, ThePlainEvaluatorAgreesWithTheHostsCompiler) {
  std::string source = R"(#include <cstdio>
#include <cstring>
#include <type_traits>
using Bits = unsigned long long;
template <class T> T from(Bits x) { T v; std::memcpy(&v, &x, sizeof v); return v; }
template <class T> void show(T v) { Bits x = 0; std::memcpy(&x, &v, sizeof v); v != v ? std::puts("nan") : std::printf("%llx\n", x); }
int main() { Bits x[4];
)";
  std::string input;
  std::string expected;
  Random random(1);
  constexpr std::size_t cases = 200;
  for (const Expression& expression : generated(200)) {
    const ValueType& result = expression.root.type;
    source += fmt::format(
        "for (int k = 0; k < {}; ++k) {{ std::scanf(\"%llx %llx %llx %llx\", x, x + 1, x + 2, x + "
        "3);",
        cases);
    for (std::size_t k = 0; k < expression.operands.size(); ++k)
      source +=
          fmt::format("auto {} = from<{}>(x[{}]);", "abcd"[k], expression.operands[k].spelling, k);
    source +=
        fmt::format("auto r = {}; static_assert(std::is_same_v<decltype(r), {}>); show(r); }}\n",
                    source_of(expression.root), result.spelling);
    for (const Operands& x : draw_defined_cases(expression, cases, random)) {
      const Bits value = plain_value(expression.root, x)->bits;
      input += fmt::format("{:x} {:x} {:x} {:x}\n", x[0], x[1], x[2], x[3]);
      expected += result.is_floating() && result.float_format().is_nan(value)
                      ? "nan\n"
                      : fmt::format("{:x}\n", value);
    }
  }
  const Sandbox box;
  const Outcome built =
      box.run_program({HIP_CONFORM_HOST_COMPILER, "-std=c++17", "-w", "-ffp-contract=off",
                       "-fsanitize=undefined,float-cast-overflow", "-fno-sanitize-recover=all",
                       box.write("all.cpp", source + "}"), "-o", "all"});
  ASSERT_EQ(built.status, 0) << built.err;
  const Outcome run = box.run_program({box.path("all")}, input);
  EXPECT_EQ(run.err, "");
  EXPECT_EQ(std::ranges::mismatch(run.out, expected).in1 - run.out.begin(), expected.size());
}

TEST(Expression, TheVectorEvaluatorEqualsThePlainOne) {
  Random random(1);
  for (const Expression& expression : generated(400)) {
    const Grid grid = cross({Operands{}}, draw_defined_cases(expression, 256, random));
    expect_fast_equals_reference(oracle_of(expression).golden(), grid, 256);
  }
}

TEST(Expression, AWholeDomainHasEachDefinedCaseOnceAndNoOther) {
  for (const char* text :
       {"signed char a, signed char b: a / b", "unsigned char a, signed char b: a << b",
        "signed char a, bool b: a % b", "unsigned short a: a * a"}) {
    const Expression expression = parse_declaration(text);
    const Domain domain = defined_cases_of(expression).make(Depth::quick, 1);
    std::vector<Operands> listed;
    for (const Grid& grid : domain.grids) {
      for (std::uint64_t k = 0; k < grid.cases(); ++k) listed.push_back(grid.operands_at(k));
    }
    std::ranges::sort(listed);
    std::vector<Operands> defined;
    const unsigned second = expression.operands.size() > 1 ? expression.operands[1].bits() : 0;
    for (Bits k = 0; k >> (expression.operands[0].bits() + second) == 0; ++k) {
      const Operands x{k >> second, k & numeric::low_bits(second)};
      if (plain_value(expression.root, x)) defined.push_back(x);
    }
    EXPECT_TRUE(domain.whole && listed == defined) << text;
  }
}

TEST(Expression, DomainsOf32BitsHaveAsManyCasesAsAreDefined) {
  const auto cases = [](const char* text) {
    std::uint64_t count = 0;
    for (const Grid& grid :
         defined_cases_of(parse_declaration(text)).make(Depth::exhaustive, 1).grids)
      count += grid.cases();
    return count;
  };
  std::uint64_t products = 65536;
  for (std::uint64_t a = 1; a < 65536; ++a)
    products += std::min<std::uint64_t>(0x7fffffff / a + 1, 65536);
  EXPECT_EQ(cases("unsigned short a, unsigned short b: a * b"), products);
  EXPECT_EQ(cases("short a, short b: a / b"), 65536ULL * 65535);
  EXPECT_EQ(cases("int a: -a"), 0xffffffff);
  EXPECT_EQ(cases("float a: (signed char)a"),
            0x43000000ULL + 0x43010000);  // Below 128, above -129.
}

TEST(Expression, ReductionsAreSmallerAndDefined) {
  Random random(1);
  for (const Expression& expression : generated(40)) {
    const expression::Instance instance{expression,
                                        draw_defined_cases(expression, 1, random).at(0)};
    const std::vector<expression::Instance> reductions = reductions_of(instance);
    EXPECT_FALSE(reductions.empty());
    for (const auto& [smaller, x] : reductions) {
      EXPECT_LT(node_count(smaller.root), node_count(expression.root));
      EXPECT_NE(value_of(declaration_of(smaller), x), std::nullopt);
    }
  }
}

}  // namespace
}  // namespace hipconform::testing
