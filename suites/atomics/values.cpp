// What an atomic function stores and returns, with no other thread involved.
#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "suites/atomics/subject.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/device/shared_buffer.hpp"
#include "suites/numeric/inputs/patterns.hpp"
#include "suites/numeric/inputs/special_values.hpp"

namespace hipconform::atomics {
namespace {

using numeric::AtomicOperation;
using numeric::AtomicUpdate;
using numeric::low_bits;

constexpr std::array<std::string_view, hc::atomic_forms> form_names{"", ", with its result unused",
                                                                    ", through a generic pointer"};

std::uint32_t thread_count(const Subject& subject, Depth depth) {
  // Each access to host memory crosses the bus.
  return depth == Depth::quick || subject.memory == Memory::host ? 2048 : 16384;
}

std::vector<Bits> edge_values(const ValueType& type) {
  if (type.is_floating()) return inputs::special_values(type.float_format());
  std::vector<Bits> values;
  for (const unsigned position : {0U, 1U, type.bits() / 2 - 1, type.bits() / 2, type.bits() - 1}) {
    const Bits power = Bits{1} << position;
    for (const Bits near : {power - 1, power, power + 1})
      values.insert(values.end(), {near, ~near & low_bits(type.bits())});
  }
  return values;
}

// Every pair of edge values, and then pairs that are unrelated or differ in a few bits.
AtomicUpdate update_at(std::size_t index, const ValueType& type, const std::vector<Bits>& edges,
                       Random& random) {
  AtomicUpdate update{shaped(type.bits(), random), shaped(type.bits(), random)};
  if (index % 2 == 0) update.operand = update.old ^ update.operand >> random() % type.bits();
  if (index < edges.size() * edges.size()) {
    const std::size_t shift = index % type.lanes * type.lane_bits;
    const Bits others = ~(low_bits(type.lane_bits) << shift);
    update.old = (update.old & others) | edges[index / edges.size()] << shift;
    update.operand = (update.operand & others) | edges[index % edges.size()] << shift;
  }
  update.expected = update.old ^ (random() % 2 == 0 ? 0 : Bits{1} << random() % type.bits());
  return update;
}

// Both vendors' hardware may flush in a float addition, and AMD's in anything unsafe.
bool may_flush(const Subject& subject, Relaxations relaxations) {
  return subject.is_unsafe() || relaxations.has(Relaxation::unsafe_atomics) ||
         subject.type.format == type::f32.format;
}

class Judge {
 public:
  Judge(const Subject& subject, Relaxations relaxations, Tally& tally)
      : subject_(subject), may_flush_(may_flush(subject, relaxations)), tally_(tally) {}

  // `before` and `after` are the whole word around the location.
  void judge(const AtomicUpdate& update, unsigned shift, std::size_t form, Bits before, Bits after,
             Bits returned) {
    const ValueType& type = subject_.type;
    const Bits mask = low_bits(type.bits());
    const Bits stored = after >> shift & mask;
    const auto count_wrong = [&](Mismatch mismatch, std::string_view verb, const ValueType& shown,
                                 Bits expected, Bits actual) {
      tally_.count_wrong(mismatch, actual,
                         [&] { return example(update, form, verb, shown, expected, actual); });
    };
    if (!accepts(update, stored)) {
      count_wrong(Mismatch::value_stored, "stores", type, updated(subject_.operation, type, update),
                  stored);
    } else if (subject_.returns_value() && form != hc::result_unused && returned != update.old) {
      count_wrong(Mismatch::value_returned, "returns", type, update.old, returned);
    } else if (((before ^ after) & ~(mask << shift)) != 0) {
      count_wrong(Mismatch::neighbour_changed, "leaves the 8 bytes around it as", type::u64,
                  (before & ~(mask << shift)) | stored << shift, after);
    } else {
      tally_.count_right();
    }
  }

 private:
  bool accepts(const AtomicUpdate& update, Bits stored) {
    if (may_store(subject_.operation, subject_.type, update, stored)) return true;
    if (!may_flush_ || !is_flushed_sum(subject_.operation, subject_.type, update, stored))
      return false;
    tally_.note("it flushes subnormals to zero");
    return true;
  }

  Example example(const AtomicUpdate& update, std::size_t form, std::string_view verb,
                  const ValueType& shown, Bits expected, Bits actual) const {
    const ValueType& type = subject_.type;
    const auto text = [&](Bits bits) {
      return shown.bits() > type.bits() ? hex_bits(bits, shown.bits()) : show_value(shown, bits);
    };
    Example example{.inputs = {hex_bits(update.old, type.bits())},
                    .expected = hex_bits(expected, shown.bits()),
                    .actual = hex_bits(actual, shown.bits())};
    std::string operands;
    if (subject_.operation == AtomicOperation::compare_exchange) {
      example.inputs.push_back(hex_bits(update.expected, type.bits()));
      operands = show_value(type, update.expected) + ", ";
    }
    example.inputs.push_back(hex_bits(update.operand, type.bits()));
    const bool alike = text(actual) == text(expected);  // They are NaNs that differ in their bits.
    example.text = fmt::format(
        "{}(p, {}{}) with *p = {}{} {} {}, expected {}", subject_.function, operands,
        show_value(type, update.operand), show_value(type, update.old), form_names.at(form), verb,
        alike ? example.actual : text(actual), alike ? example.expected : text(expected));
    return example;
  }

  const Subject& subject_;
  const bool may_flush_;
  Tally& tally_;
};

}  // namespace

std::uint64_t value_cases(const Subject& subject, Depth depth) {
  return std::uint64_t{thread_count(subject, depth)} * hc::atomic_forms;
}

void check_values(const Subject& subject, Session& session, Tally& tally) {
  const RunSettings& settings = session.platform().settings;
  const ValueType& type = subject.type;
  const std::uint32_t threads = thread_count(subject, settings.depth);
  const std::vector<Bits> edges = edge_values(type);
  Random random(settings.seed);
  std::vector<AtomicUpdate> updates;
  std::vector<hc::AtomicCase> cases;
  std::vector<Bits> before;
  for (std::size_t i = 0; i < threads; ++i) {
    const auto [old, operand, expected] = updates.emplace_back(update_at(i, type, edges, random));
    cases.push_back({operand, expected, random() % (64 / type.bits())});
    const auto shift = static_cast<unsigned>(cases.back().element * type.bits());
    const Bits around = neighbours.at(random() % neighbours.size());
    before.insert(before.end(), hc::atomic_forms,
                  (around & ~(low_bits(type.bits()) << shift)) | old << shift);
  }

  Device& device = session.device();
  const SharedBuffer<Bits> words(device, before, subject.memory == Memory::host);
  const Buffer<hc::AtomicCase> table(device, cases);
  const Buffer<Bits> results(device, before.size());
  run_kernel(device, session.kernel(subject.kernel_stem() + "_values"),
             {{threads / hc::atomic_block_threads}, {hc::atomic_block_threads}}, words.address(),
             table.address(), results.address());

  const std::vector<Bits> after = words.read();
  const std::vector<Bits> returned = results.read();
  Judge judge(subject, relaxations_of(session.platform().settings), tally);
  for (std::size_t k = 0; k < before.size(); ++k) {
    const std::size_t i = k / hc::atomic_forms;
    judge.judge(updates[i], static_cast<unsigned>(cases[i].element * type.bits()),
                k % hc::atomic_forms, before[k], after[k], returned[k]);
  }
}

}  // namespace hipconform::atomics
