#include "suites/runtime/contention.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "suites/harness/device/buffer.hpp"
#include "suites/numeric/atomic_operations.hpp"
#include "suites/runtime/runtime.hpp"

namespace hipconform::runtime {
namespace {

constexpr std::uint32_t contenders = 256;

using hc::Atomic;
using numeric::AtomicOperation;

struct Operation {
  Atomic id;
  std::string_view function;
  AtomicOperation effect;
};

constexpr auto operations = std::to_array<Operation>({
    {Atomic::add, "atomicAdd", AtomicOperation::add},
    {Atomic::exch, "atomicExch", AtomicOperation::exchange},
    {Atomic::cas, "atomicCAS", AtomicOperation::compare_exchange},
    {Atomic::min, "atomicMin", AtomicOperation::minimum},
    {Atomic::max, "atomicMax", AtomicOperation::maximum},
    {Atomic::and_, "atomicAnd", AtomicOperation::bit_and},
    {Atomic::or_, "atomicOr", AtomicOperation::bit_or},
    {Atomic::xor_, "atomicXor", AtomicOperation::bit_xor},
    {Atomic::sub, "atomicSub", AtomicOperation::subtract},
    {Atomic::inc, "atomicInc", AtomicOperation::increment},
    {Atomic::dec, "atomicDec", AtomicOperation::decrement},
});

struct SetTraits {
  std::string_view type;
  std::string_view tag;  // In features.hip.
  ValueType values;
  std::vector<Operation> operations;
};

std::vector<Operation> operations_without(std::initializer_list<Atomic> absent) {
  std::vector<Operation> kept(operations.begin(), operations.end());
  std::erase_if(kept, [&](const Operation& operation) {
    return std::ranges::count(absent, operation.id) != 0;
  });
  return kept;
}

SetTraits traits_of(AtomicSet set) {
  switch (set) {
    case AtomicSet::int32:
      return {"int", "Integer32", type::i32, operations_without({Atomic::inc, Atomic::dec})};
    case AtomicSet::uint32: return {"unsigned", "Counter", type::u32, operations_without({})};
    case AtomicSet::uint64:
      return {"unsigned long long", "Integer", type::u64,
              operations_without({Atomic::sub, Atomic::inc, Atomic::dec})};
    case AtomicSet::float_exchange:
      return {"float",
              "Exchanges",
              type::u32,
              {*std::ranges::find(operations, Atomic::exch, &Operation::id)}};
    case AtomicSet::float_add: break;
  }
  return {"float", "Adds", type::f32, {operations.front()}};
}

std::string_view name_of(Space space) { return space == Space::global ? "global" : "shared"; }

std::string kernel_name(const Contention& contention) {
  return fmt::format("hc_atomic_{}_{}", name_of(contention.space), traits_of(contention.set).tag);
}

void contend(const Contention& contention, std::size_t program, Session& session, Tally& tally) {
  const Space space = contention.space;
  const SetTraits traits = traits_of(contention.set);
  const Bits mask = numeric::low_bits(traits.values.bits());
  const LaunchShape shape = space == Space::global ? LaunchShape{{contenders / 64}, {64}}
                                                   : LaunchShape{{1}, {contenders}};
  Random random(session.platform().settings.seed);

  for (const Operation& operation : traits.operations) {
    const auto draw = [&] { return contended_operand(operation.effect, traits.values, random); };
    const Bits initial = draw();
    std::vector<Bits> operands(contenders);
    std::ranges::generate(operands, draw);

    Device& device = session.device();
    const Buffer<Bits> cell(device, std::vector{initial});
    const Buffer<Bits> operand_buffer(device, operands);
    const Buffer<Bits> returned(device, contenders);
    run_kernel(device, session.kernel(kernel_name(contention), program), shape,
               hc::AtomicLaunch{cell.address(), operand_buffer.address(), returned.address(),
                                initial, operation.id});

    const std::vector<Bits> read = returned.read();
    std::vector<numeric::Transition> transitions(contenders);
    for (std::size_t thread = 0; thread < contenders; ++thread) {
      const Bits old = read[thread] & mask;
      transitions[thread] = {
          old, updated(operation.effect, traits.values, {old, operands[thread], initial})};
    }
    tally.require(has_serial_order(initial, cell.read().front(), transitions), Mismatch::not_atomic,
                  fmt::format("no order of {} threads explains what {}({}*) returned and left in "
                              "{} memory",
                              contenders, operation.function, traits.type, name_of(space)));
  }
}

}  // namespace

Program Contention::program() const {
  return program_of("features.hip", "atomic",
                    {{"NAME", kernel_name(*this)},
                     {"SPACE", std::string(name_of(space))},
                     {"OPERATIONS", std::string(traits_of(set).tag)},
                     {"ELEMENT", std::string(traits_of(set).type)}});
}

Step Contention::step(std::size_t program) const {
  return {traits_of(set).operations.size(), std::bind_front(contend, *this, program)};
}

}  // namespace hipconform::runtime
