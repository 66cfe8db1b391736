#include "runner/supervisor/saved_temps.hpp"

#include <fmt/core.h>

#include <fstream>
#include <set>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "runner/jit/identify.hpp"

namespace hipconform {
namespace {

void keep(const std::filesystem::path& path, std::string_view content) {
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(path.parent_path(), reported_by_the_write);
  write_file_atomically(path, content, Durability::cache);
}

}  // namespace

SavedTemps::SavedTemps(std::filesystem::path folder, const Toolchain& toolchain)
    : folder_(std::move(folder)) {
  if (folder_.empty()) return;
  keep(folder_ / "index.tsv", "");
  if (const std::string_view header = built_in_header(toolchain); !header.empty())
    keep(folder_ / built_in_header_name, header);
}

void SavedTemps::save(const BuildQueue::Batch& programs, const CompileJob& job,
                      const BuildOutcome& outcome) {
  if (folder_.empty()) return;
  const std::string options = joined(job.options, "\n") + "\n";
  const std::string name = sha256(options + job.source + job.linked_unit).substr(0, 12);
  keep(folder_ / (name + ".hip"), job.source);
  keep(folder_ / (name + ".options"), options);
  if (!job.linked_unit.empty()) keep(folder_ / (name + ".linked.hip"), job.linked_unit);
  if (!outcome.log.empty()) keep(folder_ / (name + ".log"), outcome.log);
  if (outcome.is_built()) {
    std::filesystem::copy_file(outcome.code_object, folder_ / (name + ".co"),
                               std::filesystem::copy_options::overwrite_existing);
  }
  for (const NamedHeader& header : job.headers)
    keep(folder_ / "include" / header.name, header.text);
  for (const std::size_t program : programs) units_[program] = name;
}

void SavedTemps::list(const std::string& id, const std::vector<std::size_t>& programs) {
  if (folder_.empty()) return;
  std::set<std::string> names;
  for (const std::size_t program : programs) names.insert(units_.at(program));
  std::ofstream index(folder_ / "index.tsv", std::ios::app);
  for (const std::string& name : names) index << id << '\t' << name << ".hip\n";
  if (!index.flush()) throw std::runtime_error("cannot write to " + folder_.string());
}

}  // namespace hipconform
