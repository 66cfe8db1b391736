#include "suites/runtime/atomics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>

#include "suites/check/buffer.hpp"
#include "suites/golden/operations.hpp"
#include "suites/runtime/runtime.hpp"

namespace hipconform::runtime {
namespace {

constexpr std::uint32_t contenders = 256;

struct Step {
  Bits old;
  Bits operand;
  Bits initial;
  Bits sign;  // The sign bit of a signed type, so that XOR with it gives an unsigned order.

  bool operand_is_lower() const { return (operand ^ sign) < (old ^ sign); }
};

struct Operation {
  std::string_view function;
  Bits (*next)(const Step&);
  Bits (*operand)(Bits random) = [](Bits random) { return random; };
};

// Operands for which the cell keeps changing, instead of settling after a few threads.
constexpr Bits one_bit(Bits random) { return Bits{1} << random % 64; }
constexpr Bits all_but_one_bit(Bits random) { return ~one_bit(random); }
constexpr Bits small_limit(Bits random) { return 40 + random % 8; }

// In the order of Atomic in features.hip.
constexpr auto operations = std::to_array<Operation>({
    {"atomicAdd", [](const Step& s) { return s.old + s.operand; }},
    {"atomicExch", [](const Step& s) { return s.operand; }},
    {"atomicCAS", [](const Step& s) { return s.old == s.initial ? s.operand : s.old; }},
    {"atomicMin", [](const Step& s) { return s.operand_is_lower() ? s.operand : s.old; }},
    {"atomicMax", [](const Step& s) { return s.operand_is_lower() ? s.old : s.operand; }},
    {"atomicAnd", [](const Step& s) { return s.old & s.operand; }, all_but_one_bit},
    {"atomicOr", [](const Step& s) { return s.old | s.operand; }, one_bit},
    {"atomicXor", [](const Step& s) { return s.old ^ s.operand; }},
    {"atomicSub", [](const Step& s) { return s.old - s.operand; }},
    {"atomicInc", [](const Step& s) { return s.old >= s.operand ? 0 : s.old + 1; }, small_limit},
    {"atomicDec",
     [](const Step& s) { return s.old == 0 || s.old > s.operand ? s.operand : s.old - 1; },
     small_limit},
});

// Small whole numbers: their sums are exact, so a compiler may combine a wave's additions.
constexpr Operation float_addition{
    "atomicAdd", [](const Step& s) { return golden::add(golden::binary32, s.old, s.operand).bits; },
    [](Bits random) -> Bits {
      return std::bit_cast<std::uint32_t>(static_cast<float>(1 + random % 1000));
    }};

struct SetTraits {
  std::string_view type;
  std::string_view tag;  // In features.hip.
  golden::IntegerFormat format;
  std::span<const Operation> operations;
};

// In the order of AtomicSet.
constexpr auto sets = std::to_array<SetTraits>({
    {"int", "Integer32", {32, true}, std::span(operations).first(9)},
    {"unsigned", "Counter", {32, false}, operations},
    {"unsigned long long", "Integer", {64, false}, std::span(operations).first(8)},
    {"float", "Exchanges", {32, false}, std::span(operations).subspan(1, 1)},
    {"float", "Adds", {32, false}, std::span(&float_addition, 1)},
});

// As in features.hip.
struct AtomicLaunch {
  DeviceAddress cell;
  DeviceAddress operands;
  DeviceAddress returned;
  Bits initial;
  std::uint32_t operation;
};

const SetTraits& traits_of(AtomicSet set) { return sets.at(static_cast<std::size_t>(set)); }
std::string_view name_of(Space space) { return space == Space::global ? "global" : "shared"; }

std::string kernel_name(const Contention& contention) {
  return fmt::format("hc_atomic_{}_{}", name_of(contention.space), traits_of(contention.set).tag);
}

}  // namespace

Program Contention::program() const {
  return program_of("features.hip", "atomic",
                    {{"KERNEL_NAME", kernel_name(*this)},
                     {"SPACE", name_of(space)},
                     {"OPERATIONS", traits_of(set).tag},
                     {"ELEMENT", traits_of(set).type}});
}

// In whichever order the threads came, each value that the cell took was then returned to exactly
// one thread, or is still there. So the values written and the values read are the same multiset.
void Contention::run(Session& session, std::size_t program, Tally& tally) const {
  const SetTraits& traits = traits_of(set);
  const Bits mask = golden::low_bits(traits.format.width);
  const LaunchShape shape = space == Space::global ? LaunchShape{{contenders / 64}, {64}}
                                                   : LaunchShape{{1}, {contenders}};
  std::mt19937_64 random(session.platform().settings.seed);
  std::uint32_t number = 0;
  for (const Operation& operation : traits.operations) {
    const auto draw = [&] { return operation.operand(random()) & mask; };
    const Bits initial = draw();
    std::vector<Bits> operands(contenders);
    std::ranges::generate(operands, draw);

    Device& device = session.device();
    const Buffer<Bits> cell(device, std::vector{initial});
    const Buffer<Bits> operand_buffer(device, operands);
    const Buffer<Bits> returned(device, contenders);
    run_kernel(device, session.kernel(kernel_name(*this), program), shape,
               AtomicLaunch{cell.address(), operand_buffer.address(), returned.address(), initial,
                            number++});

    std::vector<Bits> read = returned.read();
    std::vector<Bits> written{initial};
    for (std::size_t thread = 0; thread < contenders; ++thread) {
      read[thread] &= mask;
      written.push_back(
          operation.next({read[thread], operands[thread], initial, traits.format.lowest()}) & mask);
    }
    read.push_back(cell.read().front());
    tally.require(std::ranges::is_permutation(read, written), "not atomic",
                  fmt::format("no order of {} threads explains what {}({}*) returned and left in "
                              "{} memory",
                              contenders, operation.function, traits.type, name_of(space)));
  }
}

}  // namespace hipconform::runtime
