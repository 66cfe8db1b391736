#pragma once

#include "suites/harness/check.hpp"

namespace hipconform {

// What `screen` adds to a catalogue.
struct ScreeningSet {
  std::vector<Check> checks;          // Sweeps that only a screening can run.
  std::vector<std::string> defaults;  // The filters that it takes if the user gives none.
};

// A file that --checks names, and the source that it names in turn.
struct ChecksFile {
  std::string path;
  std::string text;
  std::string source_path;
  std::string source;
};

// The checks that a program can run, in the order in which it lists them.
class Catalogue {
 public:
  // Throws std::logic_error if two have the same id.
  explicit Catalogue(std::vector<Check> checks, ScreeningSet screening = {});

  // The catalogue that `screen` selects from: every sweep, and the screening's own checks.
  Catalogue for_screening() const;

  // With `users_checks`, which were made from `files`, ahead of its own.
  Catalogue after(std::vector<Check> users_checks, std::vector<ChecksFile> files) const;
  const std::vector<ChecksFile>& checks_files() const { return checks_files_; }

  const std::vector<Check>& checks() const { return checks_; }
  // Null if there is none.
  const Check* find(std::string_view id) const;
  // It also finds the screening's own checks. Throws std::logic_error if there is none.
  const Check& at(std::string_view id) const;

  // The checks that match any of the filters, or the default ones if there are none. A filter that
  // is an id selects just that check, a suite's name its suite, and any other is a glob. Throws
  // InputError for a filter that matches nothing. Those that match one of `excludes` are left out.
  std::vector<const Check*> select(const std::vector<std::string>& filters,
                                   const std::vector<std::string>& excludes = {}) const;

 private:
  [[noreturn]] void refuse_filter(const std::string& filter) const;

  std::vector<Check> checks_;
  ScreeningSet screening_;
  std::vector<ChecksFile> checks_files_;
  std::vector<std::string> default_filters_{"*"};
  std::vector<std::string> procedures_left_out_;  // By for_screening(), for messages.
};

std::vector<std::string> ids_of(const std::vector<const Check*>& checks);

// Checks hold functions, so they cannot be sent to a worker. Each process makes its own.
using MakeCatalogue = Catalogue (*)();

}  // namespace hipconform
