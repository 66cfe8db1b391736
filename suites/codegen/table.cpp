#include "suites/codegen/table.hpp"

#include <algorithm>

#include "reports/io/embedded.hpp"
#include "suites/check/suites.hpp"
#include "suites/sweep/kernel.hpp"

namespace hipconform {

std::span<const EmbeddedFile> codegen_files();

namespace codegen {

Check& Table::add(const std::string& name, const Rule& rule, std::vector<Sweep> sweeps) {
  return checks_.emplace_back(make_sweep_check("codegen/" + name, {}, rule, std::move(sweeps),
                                               device_source("codegen.hip")));
}

void Table::add(const std::string& name, Check check) {
  check.id = "codegen/" + name;
  checks_.push_back(std::move(check));
}

const std::vector<Sweep>& Table::sweeps_of(const std::string& name) const {
  const auto found = std::ranges::find(checks_, "codegen/" + name, &Check::id);
  if (found == checks_.end()) throw std::logic_error("there is no codegen/" + name + " yet");
  return found->sweeps;
}

std::string device_source(std::string_view file) { return embedded_text(codegen_files(), file); }

}  // namespace codegen

std::vector<Check> codegen_checks(const std::vector<Check>& other_suites) {
  const codegen::Library library(other_suites);
  codegen::Table table;
  codegen::add_compositions(table, library);
  codegen::add_constants(table, library);
  codegen::add_folding(table, library);
  codegen::add_levels(table, library);
  return table.take();
}

}  // namespace hipconform
