// A stand-alone program for one atomic function.
#include <fmt/format.h>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "base/text_template.hpp"
#include "embedded/atomics_files.hpp"
#include "suites/atomics/subject.hpp"

namespace hipconform::atomics {
namespace {

TextTemplate repro_source() {
  return TextTemplate(embedded_text(atomics_files(), "reproduce.hip.in"));
}

std::string literal(Bits bits) { return fmt::format("{:#x}ull", bits); }

std::string main_for_one_thread(const Subject& subject, const Example* example, Random& random) {
  const auto draw = [&] { return contended_operand(subject.operation, subject.type, random); };
  numeric::AtomicUpdate update{draw(), draw()};
  update.expected = update.old;
  if (example != nullptr) {
    const std::vector<std::string>& inputs = example->inputs;
    if (inputs.size() < 2) refuse_example(example);
    update = {bits_in(inputs.front()), bits_in(inputs.back()), bits_in(inputs[1])};
  }
  // A floating-point operation may be allowed other values, such as any NaN.
  std::string is_right = "stored == updated";
  if (example != nullptr && subject.type.is_floating()) {
    is_right = example->mismatch_class == name_of(Mismatch::value_stored)
                   ? "stored != " + literal(bits_in(example->actual))
                   : "true";
  }
  return repro_source().section(
      "one thread", {{"OLD", literal(update.old)},
                     {"OPERAND", literal(update.operand)},
                     {"EXPECTED", literal(update.expected)},
                     {"UPDATED", literal(updated(subject.operation, subject.type, update))},
                     {"TEXT", string_literal(fmt::format("{}(p, {}) with *p = {}", subject.function,
                                                         show_value(subject.type, update.operand),
                                                         show_value(subject.type, update.old)))},
                     {"IS_STORED_RIGHT", is_right},
                     {"RETURNS_VALUE", subject.returns_value() ? "true" : "false"},
                     {"NEIGHBOURS", fmt::format("{:#x}ull", fmt::join(neighbours, "ull, "))}});
}

std::string main_for_many_threads(const Subject& subject, Random& random) {
  const auto draw = [&] { return contended_operand(subject.operation, subject.type, random); };
  std::vector<std::string> operands(hc::atomic_block_threads);
  for (std::string& operand : operands) operand = fmt::format("{:#x}", draw());
  return repro_source().section(
      "many threads",
      {{"OLD", literal(draw())},
       {"OPERANDS", joined(wrapped_lines(joined(operands, ", "), 90), "\n      ")}});
}

}  // namespace

Reproduction reproduce(const Subject& subject, const Example* example, const Platform& platform) {
  const bool contends =
      example != nullptr && example->mismatch_class == name_of(Mismatch::not_atomic);
  if (contends && !subject.returns_value())
    throw InputError("repro can show a lost update only of a function that returns the old value");
  const bool on_host = subject.memory == Memory::host;
  Random random(platform.settings.seed);
  const std::string device = repro_source().head(
      {{"TYPE", std::string(subject.type.spelling)},
       {"CALL", call_of(subject, platform.vendor)},
       {"LOCATION", repro_source().section(subject.memory == Memory::shared ? "in shared memory"
                                                                            : "in place")}});
  return {.programs = {{.own = device}},
          .kernel = "atomic",
          .host = repro_source().section("host",
                                         {{"WIDTH", std::to_string(subject.type.bits())},
                                          {"ALLOCATE", on_host ? "hipHostMalloc" : "hipMalloc"},
                                          {"FLAGS", on_host ? ", hipHostMallocCoherent" : ""}}) +
                  (contends ? main_for_many_threads(subject, random)
                            : main_for_one_thread(subject, example, random))};
}

}  // namespace hipconform::atomics
