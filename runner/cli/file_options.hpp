#pragma once

// What the commands that work on files share.

#include <string>
#include <vector>

#include "reports/gate/expectations.hpp"
#include "reports/render/html.hpp"
#include "runner/cli/options.hpp"
#include "suites/harness/catalogue.hpp"

namespace hipconform {

// --expect, and --update-expect where a command has it.
struct ExpectOptions {
  std::vector<std::string> layers;  // Files, or "auto".
  bool update = false;

  void declare(Options& command);
  void declare_update(Options& command);

  // All layers, each over those before it. A "pass" pin must name a check of the catalogue, or one
  // of `report`.
  Expectations read(const Catalogue& catalogue, const Report& report = {}) const;
  // The last file. Throws InputError if there is none.
  const std::string& file_to_update() const;
  void update_file(const Catalogue& catalogue, const Report& report) const;
};

// --html, --junit and --markdown. Each is empty if it was not asked for.
struct RenderedFiles {
  std::string html;
  std::string junit;
  std::string markdown;

  void declare(Options& command);
  std::vector<std::string> paths() const;
  // They must have been claimed.
  void write(const Report& report, const Verdict& verdict, const Catalogue& catalogue) const;
};

// Throws InputError if an output cannot be written, or is an input or another output. Empty names
// are passed over. Otherwise each is claimed, as by claim_output().
void claim_outputs(const std::vector<std::string>& outputs, std::vector<std::string> inputs);

// Writes an output that was claimed. "-" is standard output.
void write_output(const std::string& path, const std::string& text);

ApiCoverage api_coverage(const Catalogue& catalogue);

}  // namespace hipconform
