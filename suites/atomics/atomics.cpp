#include "suites/atomics/atomics.hpp"

#include <fmt/core.h>

#include "base/text_template.hpp"
#include "embedded/atomics_files.hpp"
#include "suites/atomics/subject.hpp"

namespace hipconform::atomics {
namespace {

using enum numeric::AtomicOperation;
using numeric::AtomicOperation;

constexpr NamedType u16{"ushort", type::u16};
constexpr NamedType i32{"int", type::i32};
constexpr NamedType u32{"uint", type::u32};
constexpr NamedType ul{"ulong", type::u64.spelled("unsigned long")};
constexpr NamedType u64{"ull", type::u64};
constexpr NamedType i64{"ll", type::i64};
constexpr NamedType f32{"float", type::f32};
constexpr NamedType f64{"double", type::f64};

struct Function {
  std::string name;
  AtomicOperation operation;
  std::string effect;
  std::vector<NamedType> in_both;  // The types that CUDA has too.
  std::vector<NamedType> in_hip;
};

std::vector<Function> functions() {
  const std::string least = "the smaller of *p and v";
  const std::string greatest = "the larger of *p and v";
  std::vector<Function> all{
      {"atomicAdd", add, "*p + v", {i32, u32, u64, f32, f64}, {ul}},
      {"atomicSub", subtract, "*p - v", {i32, u32}, {ul, u64, f32, f64}},
      {"atomicExch", exchange, "v", {i32, u32, u64, f32}, {ul, f64}},
      {"atomicCAS",
       compare_exchange,
       "v if *p is the expected value",
       {u16, i32, u32, u64},
       {ul, f32, f64}},
      {"atomicMin", minimum, least, {i32, u32, u64, i64}, {ul, f32, f64}},
      {"atomicMax", maximum, greatest, {i32, u32, u64, i64}, {ul, f32, f64}},
      {"atomicAnd", bit_and, "*p & v", {i32, u32, u64}, {ul}},
      {"atomicOr", bit_or, "*p | v", {i32, u32, u64}, {ul}},
      {"atomicXor", bit_xor, "*p ^ v", {i32, u32, u64}, {ul}},
  };
  for (Function function : std::vector(all)) {
    function.name += "_system";
    if (std::erase_if(function.in_both, [](const auto& own) { return own.name == u16.name; }) > 0)
      function.in_hip.push_back(u16);
    all.push_back(std::move(function));
  }
  const std::vector<NamedType> sixteen_bit{
      {"half", type::f16}, {"half2", type::f16x2}, {"bf16", type::bf16}, {"bf162", type::bf16x2}};
  all.insert(all.end(), {{"atomicInc", increment, "0 if *p >= v, or else *p + 1", {u32}},
                         {"atomicDec", decrement, "v if *p is 0 or above v, or else *p - 1", {u32}},
                         {"atomicAddNoRet", add, "*p + v", {}, {f32}},
                         {"safeAtomicAdd", add, "*p + v", {}, {f32, f64}},
                         {"safeAtomicMin", minimum, least, {}, {f32, f64}},
                         {"safeAtomicMax", maximum, greatest, {}, {f32, f64}},
                         {"unsafeAtomicAdd", add, "*p + v", sixteen_bit, {f32, f64}},
                         {"unsafeAtomicMin", minimum, least, {}, {f32, f64}},
                         {"unsafeAtomicMax", maximum, greatest, {}, {f32, f64}}});
  return all;
}

std::string_view name_of(Memory memory) {
  if (memory == Memory::host) return "host";
  return memory == Memory::global ? "global" : "shared";
}

// "int*, int"
std::string parameters_of(const Subject& subject) {
  return fmt::format(
      fmt::runtime(subject.operation == compare_exchange ? "{0}*, {0}, {0}" : "{0}*, {0}"),
      subject.type.spelling);
}

std::vector<Program> kernels_of(const Subject& subject, const Platform& platform) {
  const std::string in_shared = subject.memory == Memory::shared ? "true" : "false";
  const std::string stem = subject.kernel_stem();
  const TextTemplate source(embedded_text(atomics_files(), "atomics.hip"));
  const auto contest = [&](const std::string& name, const std::string& contender) {
    return source.section("contest",
                          {{"NAME", name}, {"SUBJECT", contender}, {"IN_SHARED", in_shared}});
  };
  const std::string common =
      std::string(embedded_text(atomics_files(), "atomics_layout.h")) + source.head();
  return {{common, source.section("subject", {{"NAME", stem},
                                              {"TYPE", std::string(subject.type.spelling)},
                                              {"CALL", call_of(subject, platform.vendor)},
                                              {"IN_SHARED", in_shared}}) +
                       contest(stem, stem + "_subject")},
          {common, contest("hc_control_" + in_shared, "hc::PlainAddition")}};
}

// What AMD's table of atomic operations leaves unsupported in fine-grained host memory.
void add_needs_of_host_memory(const Subject& subject, Check& check) {
  const auto unless_amd = [&](std::string reason) {
    check.needing({"host_memory",
                   {SkipKind::not_applicable, std::move(reason)},
                   [](const Platform& platform) { return platform.vendor != Vendor::amd; }});
  };
  const AtomicOperation operation = subject.operation;
  const bool on_pcie = operation == add || operation == subtract || operation == exchange ||
                       operation == compare_exchange;
  if (subject.is_unsafe()) {
    unless_amd("HIP does not support the unsafe atomics in fine-grained memory");
  } else if (!on_pcie && !subject.type.is_floating() && !subject.function.ends_with("_system")) {
    unless_amd("PCIe has no such atomic, and only the _system form makes up for that");
  }
  if (subject.type.is_floating() && operation != exchange && operation != compare_exchange &&
      !subject.function.starts_with("safe")) {
    check.voided_by({Relaxation::unsafe_atomics});
  }
  check.needing(
      feature::optional("atomics in host memory",
                        {"host_atomics",
                         {SkipKind::environment, "the runtime reports no PCIe atomics"},
                         [](const Platform& platform) { return platform.has_host_atomics; }}));
}

const Header& header_of(const ValueType& type) {
  if (type.format == type::f16.format) return header::hip_fp16;
  return type.format == type::bf16.format ? header::hip_bf16 : header::hip_runtime;
}

Check check_of(const Subject& subject, const std::string& effect) {
  const auto cases = [subject](const Platform& platform) {
    return value_cases(subject, platform.settings.depth) + contention_cases();
  };
  const Header& header = header_of(subject.type);
  Check check{
      .covers = {{&header, subject.function,
                  fmt::format("{}({})", subject.returns_value() ? subject.type.spelling : "void",
                              parameters_of(subject))}},
      .rule = {fmt::format("in {}, stores {}{}, in one step and with no neighbour changed",
                           description_of(subject.memory), effect,
                           subject.returns_value() ? " and returns the old *p" : ""),
               "HIP, CUDA"},
      .needs = {.headers = {&header}},
      .programs = std::bind_front(kernels_of, subject),
      .procedure =
          [subject, cases](Session& session) {
            Tally tally(cases(session.platform()));
            check_values(subject, session, tally);
            check_contention(subject, session, tally);
            return tally.concluded();
          },
      .cost = 0.01,
      .exclusive_use = ExclusiveUse::device,
      .min_cases = cases,
      .procedure_mutants =
          {{"a load and a store that are not atomic", 0,
            "return hc::without_atomicity(location, function);"},
           {"a wrong operand in some threads", 0,
            "if (hc::thread_x() % 8 == 5) operand = hc::bit_copy<T>(hc::bit_copy<hc::BitsOf<T>>("
            "operand) ^ 0x4002ull);"}},
      .reproduce = std::bind_front(reproduce, subject)};
  if (subject.type.is_floating() && subject.operation != exchange) {
    check.voided_by(
        {Relaxation::finite_math, Relaxation::no_signed_zeros, Relaxation::flush_all_to_zero});
    // The rule of a float addition allows flushing as it is.
    if (subject.type.format != type::f64.format &&
        (subject.operation != add || subject.type.lane_bits == 16))
      check.voided_by({Relaxation::flush_to_zero});
  }
  if (subject.memory == Memory::host) add_needs_of_host_memory(subject, check);
  if (subject.type.lane_bits == 16 || subject.function.find("afeAtomicM") != std::string::npos) {
    check.needing(feature::optional(
        subject.type.lane_bits == 16 ? "atomics on 16 bits" : "safe and unsafe atomic extrema",
        feature::any_declared({{subject.function, parameters_of(subject)}},
                              "the headers lack this overload")));
  }
  return check;
}

}  // namespace

std::string_view description_of(Memory memory) {
  if (memory == Memory::host) return "pinned host memory";
  return memory == Memory::global ? "global memory" : "shared memory";
}

std::string Subject::kernel_stem() const {
  return hashed_name("atomic",
                     fmt::format("{} {} {}", function, type.spelling, memory == Memory::shared));
}

std::string call_of(const Subject& subject, Vendor vendor) {
  // CUDA's additions of 16 bits are overloads of atomicAdd.
  const bool renamed = vendor == Vendor::nvidia && subject.is_unsafe();
  return fmt::format("{}(address, {}operand){}", renamed ? "atomicAdd" : subject.function,
                     subject.operation == compare_exchange ? "expected, " : "",
                     subject.returns_value() ? "" : ", T()");
}

std::string control_kernel(Memory memory) {
  return fmt::format("hc_control_{}_contest", memory == Memory::shared);
}

Suite make_suite() {
  Suite suite("atomics");
  for (const Function& function : functions()) {
    const auto add_overload = [&](const NamedType& named, bool in_cuda) {
      for (const Memory memory : {Memory::global, Memory::shared, Memory::host}) {
        Check& check = suite.add(
            fmt::format("{}.{}.{}", function.name, named.name, name_of(memory)),
            check_of({function.name, function.operation, named.type, memory}, function.effect));
        if (!in_cuda) check.only_on_amd("CUDA has no such overload");
      }
    };
    for (const NamedType& named : function.in_both) add_overload(named, true);
    for (const NamedType& named : function.in_hip) add_overload(named, false);
  }
  return suite;
}

}  // namespace hipconform::atomics
