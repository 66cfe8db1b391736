#pragma once

#include "suites/harness/check.hpp"

namespace hipconform {

// The checks that a program can run, in the order in which it lists them.
class Catalogue {
 public:
  // Throws std::logic_error if two have the same id.
  explicit Catalogue(std::vector<Check> checks);

  const std::vector<Check>& checks() const { return checks_; }
  // Null if there is none.
  const Check* find(std::string_view id) const;
  // Throws std::logic_error if there is none.
  const Check& at(std::string_view id) const;

  // The checks that match any of the filters, or all if there are none. A filter that is an id
  // selects just that check, a suite's name its suite, and any other is a glob. Throws InputError
  // for a filter that matches nothing.
  std::vector<const Check*> select(const std::vector<std::string>& filters) const;

 private:
  [[noreturn]] void refuse_filter(const std::string& filter) const;

  std::vector<Check> checks_;
};

std::vector<std::string> ids_of(const std::vector<const Check*>& checks);

// Checks hold functions, so they cannot be sent to a worker. Each process makes its own.
using MakeCatalogue = Catalogue (*)();

}  // namespace hipconform
