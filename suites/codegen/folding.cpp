#include <fmt/core.h>

#include <algorithm>

#include "reports/model/conclude.hpp"
#include "reports/model/text.hpp"
#include "suites/check/buffer.hpp"
#include "suites/codegen/table.hpp"
#include "suites/golden/operations.hpp"
#include "suites/rounding/inputs.hpp"
#include "suites/sweep/kernel.hpp"
#include "suites/sweep/patterns.hpp"

namespace hipconform::codegen {
namespace {

const Rule same_when_folded{
    "a call on constants, which the compiler may evaluate itself, and the same call on run-time "
    "operands both give the function's right value",
    "IEEE 754, HIP"};

constexpr std::size_t cases_a_function = 48;

// Special values, ties and near-ties for conversions, and values with no short form.
std::vector<Bits> landmarks(const ValueType& type, Random& random) {
  std::vector<Bits> values;
  if (type.is_floating()) {
    const golden::FloatFormat format = type.float_format();
    values = rounding::special_values(format);
    for (const double value : {1.5, -2.5, 0.1, 65520.0, 0x1.00200004p0, 0x1.000001p0, 0x1.8p-24,
                               -0x1.7ffffep-149, 2147483520.0}) {
      values.push_back(golden::convert(golden::binary64, format, std::bit_cast<Bits>(value)).bits);
    }
  } else {
    const Bits ones = golden::low_bits(type.bits());
    values = {0,   1, 31, 32, 0x1000001, 0x1000003, ones >> 1, ones ^ ones >> 1, ones - 0x1000000,
              ones};
  }
  while (values.size() < cases_a_function) values.push_back(shaped(type.bits(), random));
  return values;
}

// The first operand takes each landmark in turn. No seed has a part: they are in the source.
std::vector<Operands> cases_of(const Sweep& sweep) {
  Random random(1);
  std::vector<Operands> cases(cases_a_function);
  for (std::size_t k = 0; k < sweep.signature.operands.size(); ++k) {
    const ValueType& type = sweep.signature.operands[k];
    const std::vector<Bits> values = landmarks(type.lanes == 2 ? type::f16 : type, random);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      cases[i].at(k) = values[k == 0 ? i : random() % values.size()];
      if (type.lanes == 2) cases[i].at(k) |= values[random() % values.size()] << 16;
    }
  }
  if (!sweep.signature.result.is_floating()) {
    // A conversion of a value that does not fit is undefined.
    std::erase_if(cases, [&](const Operands& x) {
      return sweep.rule.plain(x).trait == golden::Trait::out_of_range;
    });
  }
  return cases;
}

std::string kernel_of(const Sweep& sweep) { return kernel_name(sweep) + "_folded"; }

std::string source_of(const Sweep& sweep) {
  const std::string name = kernel_of(sweep);
  std::string operands;
  for (std::size_t k = 0; k < sweep.signature.operands.size(); ++k) {
    operands += fmt::format("{0} {1} = hc::bit_copy<{0}>(x{2}); ",
                            sweep.signature.operands[k].spelling, static_cast<char>('a' + k), k);
  }
  std::string calls;
  std::size_t i = 0;
  for (const Operands& x : cases_of(sweep)) {
    calls +=
        fmt::format("  folded[{}] = {}_call({:#x}, {:#x}, {:#x});\n", i++, name, x[0], x[1], x[2]);
  }
  const ValueType& result = sweep.signature.result;
  return fmt::format(fmt::runtime(device_source("folded.hip.in")), fmt::arg("name", name),
                     fmt::arg("operands", operands), fmt::arg("result", result.spelling),
                     fmt::arg("result_bits", std::max(result.bits(), 8U)),
                     fmt::arg("expression", sweep.expression), fmt::arg("constant_calls", calls));
}

void judge(const Sweep& sweep, const Operands& x, Bits folded, Bits computed, CheckResult& result) {
  const ValueType& type = sweep.signature.result;
  const ValueRule whole{.signature = sweep.signature, .freedom = sweep.rule.freedom};
  const Bits expected = golden_value(sweep, x);
  const bool folded_right = canonical(whole, folded) == expected;
  const bool computed_right = canonical(whole, computed) == expected;
  const std::uint64_t rank = result.compared++;
  if (folded_right && computed_right) return;

  const char* other_class = computed_right ? "only_when_folded" : "both_ways";
  Example example{.expected = hex_bits(expected, type.bits()),
                  .actual = hex_bits(folded_right ? computed : folded, type.bits()),
                  .mismatch_class = folded_right ? "only_at_run_time" : other_class,
                  .text = fmt::format("{} = {} on constants and {} at run time, expected {}",
                                      show_case(sweep, x), show_value(type, folded),
                                      show_value(type, computed), show_value(type, expected)),
                  .rank = rank};
  for (std::size_t k = 0; k < sweep.signature.operands.size(); ++k) {
    example.inputs.push_back(hex_bits(x.at(k), sweep.signature.operands[k].bits()));
  }
  ++result.mismatches;
  ++result.classes[example.mismatch_class];
  offer_example(result, std::move(example));
}

CheckResult run_folded(const std::vector<Sweep>& sweeps, Session& session) {
  Device& device = session.device();
  CheckResult result;
  for (std::size_t index = 0; index < sweeps.size(); ++index) {
    const std::vector<Operands> cases = cases_of(sweeps[index]);
    result.planned += cases.size();
    const Buffer<Operands> operands(device, cases);
    const Buffer<Bits> folded(device, cases.size());
    const Buffer<Bits> computed(device, cases.size());
    run_kernel(device, session.kernel(kernel_of(sweeps[index]), index),
               {.block = {static_cast<std::uint32_t>(cases.size())}}, operands.address(),
               folded.address(), computed.address());
    const std::vector<Bits> on_constants = folded.read();
    const std::vector<Bits> at_run_time = computed.read();
    for (std::size_t i = 0; i < cases.size(); ++i) {
      judge(sweeps[index], cases[i], on_constants[i], at_run_time[i], result);
    }
  }
  result.approximate = device.emulation() != nullptr && device.emulation()->take_approximate();
  conclude(result);
  return result;
}

void add_family(Table& table, const Library& library, const std::string& name,
                std::initializer_list<const char*> functions) {
  std::vector<Sweep> sweeps;
  for (const char* function : functions) sweeps.push_back(library.sweep(function));
  const auto programs = [sweeps](const Platform&) {
    std::vector<Program> all;
    all.reserve(sweeps.size());
    for (const Sweep& sweep : sweeps) all.push_back({.own = source_of(sweep)});
    return all;
  };
  table.add("folded_" + name,
            {.rule = same_when_folded,
             .programs = programs,
             .procedure = [sweeps](Session& session) { return run_folded(sweeps, session); }});
}

}  // namespace

void add_folding(Table& table, const Library& library) {
  add_family(table, library, "half",
             {"__hadd", "__hmul", "__hfma", "__hsub2", "__hfma2", "__hlt", "hrint", "hfloor"});
  add_family(table, library, "float",
             {"__fadd_rn", "__fmul_rn", "__fdiv_rn", "__fmaf_rn", "__frcp_rn"});
  add_family(table, library, "double",
             {"__dadd_rn", "__dmul_rn", "__ddiv_rn", "__fma_rn", "__drcp_rn", "__dsqrt_rn"});
  add_family(table, library, "float_roots", {"__fsqrt_rn", "__frsqrt_rn"});
  add_family(
      table, library, "conversions",
      {"__float2half", "__float2half_rz", "__float2half_ru", "__half2float", "__half::from_double",
       "__double2float_rn", "__double2float_rd", "__float2int_rn", "__float2ull_ru",
       "__double2ll_rd", "__int2float_rz", "__ull2float_rn", "__ll2double_ru"});
  add_family(table, library, "integers",
             {"__mul24", "__umul24", "__mulhi", "__mul64hi", "__usad", "__clz", "__ffsll", "__brev",
              "__byte_perm", "__funnelshift_lc"});
}

}  // namespace hipconform::codegen
