#include "suites/fp16/table.hpp"

#include "reports/io/embedded.hpp"
#include "suites/check/suites.hpp"
#include "suites/sweep/kernel.hpp"

namespace hipconform {

std::span<const EmbeddedFile> fp16_files();

namespace fp16 {

Check& Table::add(const std::string& name, const Rule& rule, std::vector<Sweep> sweeps) {
  return checks_.emplace_back(make_sweep_check("fp16/" + name, {name}, rule, std::move(sweeps),
                                               embedded_text(fp16_files(), "fp16.hip")));
}

Check& Table::function(const std::string& name, const Rule& rule, ValueRule golden,
                       InputSet inputs) {
  std::string call = call_of(name, golden.signature);
  return add(name, rule, {sweep_of(std::move(call), std::move(golden), std::move(inputs))});
}

Check& Table::lanewise(const std::string& name, const Rule& rule, ValueRule golden,
                       InputSet inputs) {
  std::string call = call_of(name, golden.signature);
  return add(name, rule,
             {lanewise_sweep_of(std::move(call), std::move(golden), std::move(inputs))});
}

void Table::for_both_types(const std::string& member, const Rule& rule,
                           const std::vector<Sweep>& sweeps) {
  add("__half::" + member, rule, sweeps);
  std::vector<Sweep> packed;
  packed.reserve(sweeps.size());
  for (const Sweep& sweep : sweeps) {
    packed.push_back(
        shown_as(sweep.shown, lanewise_sweep_of(sweep.expression, sweep.rule, sweep.inputs)));
  }
  add("__half2::" + member, rule, std::move(packed));
}

void skip_on_nvidia(Check& check, std::string reason) {
  check.skip = [reason = std::move(reason)](const Platform& platform) {
    return platform.vendor == Vendor::nvidia ? std::optional(reason) : std::nullopt;
  };
}

}  // namespace fp16

std::vector<Check> fp16_checks() {
  fp16::Table table;
  fp16::add_moves(table);
  fp16::add_conversions(table);
  fp16::add_comparisons(table);
  fp16::add_arithmetic(table);
  fp16::add_math(table);
  fp16::add_mixed_dot(table);
  return table.take();
}

}  // namespace hipconform
