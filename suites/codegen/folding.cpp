#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/codegen_files.hpp"
#include "suites/codegen/codegen.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/sweep/kernel.hpp"
#include "suites/harness/tally.hpp"
#include "suites/numeric/inputs/patterns.hpp"
#include "suites/numeric/inputs/special_values.hpp"
#include "suites/numeric/operations.hpp"

namespace hipconform::codegen {
namespace {

const Rule same_when_folded{
    "a call on constants, which the compiler may evaluate itself, and the same call on run-time "
    "operands both give the function's right value",
    "IEEE 754, HIP"};

constexpr std::size_t cases_per_function = 48;

// Special values, ties and near-ties for conversions, and values with no short form.
std::vector<Bits> landmarks(const ValueType& type, Random& random) {
  std::vector<Bits> values;
  if (type.is_floating()) {
    const numeric::FloatFormat format = type.float_format();
    values = inputs::special_values(format);
    for (const double value : {1.5, -2.5, 0.1, 65520.0, 0x1.00200004p0, 0x1.000001p0, 0x1.8p-24,
                               -0x1.7ffffep-149, 2147483520.0}) {
      values.push_back(
          numeric::convert(numeric::binary64, format, std::bit_cast<Bits>(value)).bits);
    }
  } else {
    const Bits ones = numeric::low_bits(type.bits());
    values = {0,   1, 31, 32, 0x1000001, 0x1000003, ones >> 1, ones ^ ones >> 1, ones - 0x1000000,
              ones};
  }
  while (values.size() < cases_per_function) values.push_back(shaped(type.bits(), random));
  return values;
}

// The first operand takes each landmark in turn. The seed is fixed, since the cases are compiled
// into the kernel, and its code can then be cached.
std::vector<Operands> cases_of(const Sweep& sweep) {
  Random random(1);
  std::vector<Operands> cases(cases_per_function);
  for (std::size_t k = 0; k < sweep.signature.operands.size(); ++k) {
    const ValueType& type = sweep.signature.operands[k];
    const std::vector<Bits> values = landmarks(type.lanes == 2 ? type::f16 : type, random);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      cases[i].at(k) = values[k == 0 ? i : random() % values.size()];
      if (type.lanes == 2) cases[i].at(k) |= values[random() % values.size()] << 16;
    }
  }
  if (!sweep.signature.results.front().is_floating()) {
    // A conversion of a value that does not fit is undefined.
    std::erase_if(cases, [&](const Operands& x) {
      return sweep.oracles.front().golden().reference(x).trait == numeric::Trait::out_of_range;
    });
  }
  return cases;
}

std::string kernel_of(const Sweep& sweep) { return kernel_name(sweep) + "_folded"; }

std::string source_of(const Sweep& sweep) {
  const std::string name = kernel_of(sweep);
  const std::string operands = operand_declarations(sweep.signature, [&](std::size_t k) {
    return fmt::format("hc::bit_copy<{}>(x{})", sweep.signature.operands[k].spelling, k);
  });
  std::string calls;
  std::size_t i = 0;
  for (const Operands& x : cases_of(sweep)) {
    calls +=
        fmt::format("  folded[{}] = {}_call({:#x}, {:#x}, {:#x});\n", i++, name, x[0], x[1], x[2]);
  }
  const ValueType& result = sweep.signature.results.front();
  return TextTemplate(embedded_text(codegen_files(), "folding.hip"))
      .section("kernel", {{"NAME", name},
                          {"OPERANDS", operands},
                          {"RESULT", std::string(result.spelling)},
                          {"RESULT_BITS", std::to_string(std::max(result.bits(), 8U))},
                          {"EXPRESSION", sweep.expression},
                          {"CALLS_ON_CONSTANTS", calls}});
}

void judge(const Sweep& sweep, const Operands& x, Bits folded, Bits computed, Tally& tally) {
  const ValueType& type = sweep.signature.results.front();
  const Equivalence equivalence = sweep.oracles.front().golden().equivalence;
  const Bits expected = golden_value(sweep, x);
  const bool folded_right = canonical(type, equivalence, folded) == expected;
  const bool computed_right = canonical(type, equivalence, computed) == expected;
  if (folded_right && computed_right) {
    tally.count_right();
    return;
  }

  const Mismatch if_folded_wrong =
      computed_right ? Mismatch::only_when_folded : Mismatch::both_ways;
  tally.count_wrong(
      folded_right ? Mismatch::only_at_run_time : if_folded_wrong, folded_right ? computed : folded,
      [&] {
        const PackedValues operands = pack(sweep.signature.operands, x);
        return Example{.inputs = hex_values(sweep.signature.operands, operands),
                       .expected = hex_bits(expected, type.bits()),
                       .actual = hex_bits(folded_right ? computed : folded, type.bits()),
                       .text = fmt::format("{} = {} on constants and {} at run time, expected {}",
                                           show_case(sweep, operands), show_value(type, folded),
                                           show_value(type, computed), show_value(type, expected))};
      });
}

CheckResult run_folded(const std::vector<Sweep>& sweeps, Session& session) {
  std::uint64_t planned = 0;
  for (const Sweep& sweep : sweeps) planned += cases_of(sweep).size();
  Tally tally(planned);
  Device& device = session.device();
  for (std::size_t index = 0; index < sweeps.size(); ++index) {
    const std::vector<Operands> cases = cases_of(sweeps[index]);
    const Buffer<Operands> operands(device, cases);
    const Buffer<Bits> folded(device, cases.size());
    const Buffer<Bits> computed(device, cases.size());
    run_kernel(device, session.kernel(kernel_of(sweeps[index]), index),
               {.block = {static_cast<std::uint32_t>(cases.size())}}, operands.address(),
               folded.address(), computed.address());
    const std::vector<Bits> on_constants = folded.read();
    const std::vector<Bits> at_run_time = computed.read();
    for (std::size_t i = 0; i < cases.size(); ++i)
      judge(sweeps[index], cases[i], on_constants[i], at_run_time[i], tally);
  }
  return tally.concluded();
}

void add_family(Suite& suite, const Functions& functions, const std::string& name,
                std::initializer_list<const char*> members) {
  std::vector<Sweep> sweeps;
  for (const char* member : members) sweeps.push_back(functions.at(member));
  const auto programs = [sweeps](const Platform&) {
    std::vector<Program> all;
    all.reserve(sweeps.size());
    for (const Sweep& sweep : sweeps) all.push_back({.own = source_of(sweep)});
    return all;
  };
  suite.add("folded_" + name,
            {.rule = same_when_folded,
             .programs = programs,
             .procedure = [sweeps](Session& session) { return run_folded(sweeps, session); }});
}

}  // namespace

void add_folding(Suite& suite, const Functions& functions) {
  add_family(suite, functions, "half",
             {"__hadd", "__hmul", "__hfma", "__hsub2", "__hfma2", "__hlt", "hrint", "hfloor"});
  add_family(suite, functions, "float",
             {"__fadd_rn", "__fmul_rn", "__fdiv_rn", "__fmaf_rn", "__frcp_rn"});
  add_family(suite, functions, "double",
             {"__dadd_rn", "__dmul_rn", "__ddiv_rn", "__fma_rn", "__drcp_rn", "__dsqrt_rn"});
  add_family(suite, functions, "float_roots", {"__fsqrt_rn", "__frsqrt_rn"});
  add_family(
      suite, functions, "conversions",
      {"__float2half", "__float2half_rz", "__float2half_ru", "__half2float", "__half::from_double",
       "__double2float_rn", "__double2float_rd", "__float2int_rn", "__float2ull_ru",
       "__double2ll_rd", "__int2float_rz", "__ull2float_rn", "__ll2double_ru"});
  add_family(suite, functions, "integers",
             {"__mul24", "__umul24", "__mulhi", "__mul64hi", "__usad", "__clz", "__ffsll", "__brev",
              "__byte_perm", "__funnelshift_lc"});
}

}  // namespace hipconform::codegen
