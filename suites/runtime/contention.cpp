#include "suites/runtime/contention.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "suites/harness/device/buffer.hpp"
#include "suites/numeric/operations.hpp"
#include "suites/runtime/runtime.hpp"

namespace hipconform::runtime {
namespace {

constexpr std::uint32_t contenders = 256;

struct Update {
  Bits old;
  Bits operand;
  Bits initial;
  Bits sign;  // The sign bit of a signed type, so that XOR with it gives an unsigned order.

  bool operand_is_lower() const { return (operand ^ sign) < (old ^ sign); }
};

using hc::Atomic;

struct Operation {
  Atomic id;
  std::string_view function;
  Bits (*next)(const Update&);
  Bits (*operand)(Bits random) = [](Bits random) { return random; };
};

// Operands for which the cell keeps changing, instead of settling after a few threads.
constexpr Bits one_bit(Bits random) { return Bits{1} << random % 64; }
constexpr Bits all_but_one_bit(Bits random) { return ~one_bit(random); }
constexpr Bits small_limit(Bits random) { return 40 + random % 8; }

constexpr auto operations = std::to_array<Operation>({
    {Atomic::add, "atomicAdd", [](const Update& s) { return s.old + s.operand; }},
    {Atomic::exch, "atomicExch", [](const Update& s) { return s.operand; }},
    {Atomic::cas, "atomicCAS",
     [](const Update& s) { return s.old == s.initial ? s.operand : s.old; }},
    {Atomic::min, "atomicMin",
     [](const Update& s) { return s.operand_is_lower() ? s.operand : s.old; }},
    {Atomic::max, "atomicMax",
     [](const Update& s) { return s.operand_is_lower() ? s.old : s.operand; }},
    {Atomic::and_, "atomicAnd", [](const Update& s) { return s.old & s.operand; }, all_but_one_bit},
    {Atomic::or_, "atomicOr", [](const Update& s) { return s.old | s.operand; }, one_bit},
    {Atomic::xor_, "atomicXor", [](const Update& s) { return s.old ^ s.operand; }},
    {Atomic::sub, "atomicSub", [](const Update& s) { return s.old - s.operand; }},
    {Atomic::inc, "atomicInc", [](const Update& s) { return s.old >= s.operand ? 0 : s.old + 1; },
     small_limit},
    {Atomic::dec, "atomicDec",
     [](const Update& s) { return s.old == 0 || s.old > s.operand ? s.operand : s.old - 1; },
     small_limit},
});

// Small whole numbers: their sums are exact, so a compiler may combine a wave's additions.
constexpr Operation float_addition{
    Atomic::add, "atomicAdd",
    [](const Update& s) { return numeric::add(numeric::binary32, s.old, s.operand).bits; },
    [](Bits random) -> Bits {
      return std::bit_cast<std::uint32_t>(static_cast<float>(1 + random % 1000));
    }};

struct SetTraits {
  std::string_view type;
  std::string_view tag;  // In features.hip.
  numeric::IntegerFormat format;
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
      return {"int", "Integer32", {32, true}, operations_without({Atomic::inc, Atomic::dec})};
    case AtomicSet::uint32: return {"unsigned", "Counter", {32, false}, operations_without({})};
    case AtomicSet::uint64:
      return {"unsigned long long",
              "Integer",
              {64, false},
              operations_without({Atomic::sub, Atomic::inc, Atomic::dec})};
    case AtomicSet::float_exchange:
      return {"float",
              "Exchanges",
              {32, false},
              {*std::ranges::find(operations, Atomic::exch, &Operation::id)}};
    case AtomicSet::float_add: break;
  }
  return {"float", "Adds", {32, false}, {float_addition}};
}

std::string_view name_of(Space space) { return space == Space::global ? "global" : "shared"; }

std::string kernel_name(const Contention& contention) {
  return fmt::format("hc_atomic_{}_{}", name_of(contention.space), traits_of(contention.set).tag);
}

// In whichever order the threads came, each value that the cell took was then returned to exactly
// one thread, or is still there. So the values written and the values read are the same multiset.
void contend(const Contention& contention, std::size_t program, Session& session, Tally& tally) {
  const Space space = contention.space;
  const SetTraits traits = traits_of(contention.set);
  const Bits mask = numeric::low_bits(traits.format.width);
  const LaunchShape shape = space == Space::global ? LaunchShape{{contenders / 64}, {64}}
                                                   : LaunchShape{{1}, {contenders}};
  Random random(session.platform().settings.seed);

  for (const Operation& operation : traits.operations) {
    const auto draw = [&] { return operation.operand(random()) & mask; };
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

    std::vector<Bits> read = returned.read();
    std::vector<Bits> written{initial};
    for (std::size_t thread = 0; thread < contenders; ++thread) {
      read[thread] &= mask;
      written.push_back(
          operation.next({read[thread], operands[thread], initial, traits.format.lowest()}) & mask);
    }
    read.push_back(cell.read().front());
    tally.require(std::ranges::is_permutation(read, written), Mismatch::not_atomic,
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
