#pragma once

#include <string>
#include <vector>

#include "suites/codegen/library.hpp"

namespace hipconform {}

namespace hipconform::codegen {

// Collects the checks of the codegen suite.
class Table {
 public:
  // The check codegen/NAME.
  Check& add(const std::string& name, const Rule& rule, std::vector<Sweep> sweeps);
  void add(const std::string& name, Check check);

  // The sweeps of a check that was added before.
  const std::vector<Sweep>& sweeps_of(const std::string& name) const;

  std::vector<Check> take() { return std::move(checks_); }

 private:
  std::vector<Check> checks_;
};

// One for each kind of fault.
void add_compositions(Table& table, const Library& library);
void add_constants(Table& table, const Library& library);
void add_folding(Table& table, const Library& library);
void add_levels(Table& table, const Library& library);

std::string device_source(std::string_view file);

}  // namespace hipconform::codegen
