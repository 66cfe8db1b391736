#include "suites/devlib/table.hpp"

#include "reports/io/embedded.hpp"
#include "suites/check/suites.hpp"
#include "suites/sweep/kernel.hpp"

namespace hipconform {

std::span<const EmbeddedFile> devlib_files();

namespace devlib {

Check& Table::add(const std::string& name, Check check) {
  check.id = "devlib/" + name;
  // The API surface's __hadd is the sum of two halves.
  check.covers = {name == "__hadd" ? "__hadd(int, int)" : name};
  if (name.starts_with("__ockl_") || name.starts_with("__ocml_")) skip_on_nvidia(check);
  return checks_.emplace_back(std::move(check));
}

Check& Table::function(const std::string& name, const Rule& rule, const ValueRule& golden,
                       const InputSet& inputs, const std::string& overload) {
  std::vector sweeps{sweep_of(call_of(name, golden.signature), golden, inputs)};
  if (!overload.empty()) sweeps.push_back(sweep_of(overload, golden, inputs));
  return add(name, make_sweep_check({}, {}, rule, std::move(sweeps)));
}

void skip_on_nvidia(Check& check) {
  check.skip = [](const Platform& platform) -> std::optional<std::string> {
    if (platform.vendor == Vendor::amd) return std::nullopt;
    return "this name exists on AMD targets only";
  };
}

std::string device_source(std::string_view file) { return embedded_text(devlib_files(), file); }

}  // namespace devlib

std::vector<Check> devlib_checks() {
  devlib::Table table;
  devlib::add_float_functions(table);
  devlib::add_integer_arithmetic(table);
  devlib::add_bit_functions(table);
  devlib::add_procedures(table);
  return table.take();
}

}  // namespace hipconform
