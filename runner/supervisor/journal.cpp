#include "runner/supervisor/journal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cstring>
#include <set>
#include <span>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"
#include "reports/compare/identity.hpp"
#include "reports/json/report_json.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t largest_journal = std::uint64_t{1} << 30;

void require_same_run(const Report& earlier, const Report& now, const fs::path& path) {
  std::vector<std::string> differences = decisive_changes(earlier, now);
  std::set<std::string> changed_files;
  for (const CheckResult& check : earlier.checks) {
    for (const auto& [file, digest] : check.files) {
      std::error_code ignored;
      if (!fs::is_regular_file(file, ignored) || sha256_of_file(file) != digest)
        changed_files.insert(file);
    }
  }
  for (const std::string& file : changed_files)
    differences.push_back("the file " + clipped(file) + " has changed");
  // A verdict is about one card, and only the same build cuts a check into the same slices.
  // A requeued job may get an identical machine, but a screening is about one card.
  if (earlier.environment.target.pci_address != now.environment.target.pci_address ||
      (now.settings.screen && !is_same_card(earlier.environment, now.environment))) {
    differences.emplace_back("another device");
  }
  if (earlier.tool_build != now.tool_build)
    differences.emplace_back("another build of hip-conform");
  if (earlier.settings != now.settings) differences.emplace_back("other settings");
  if (differences.empty()) return;
  throw InputError(
      fmt::format("cannot resume: {} is from another run ({}); leave out --resume to "
                  "start again",
                  path.string(), joined(differences, "; ")));
}

}  // namespace

Journal::Journal(const fs::path& report, const Report& header, bool resume)
    : path_(report.string() + ".journal") {
  if (report.empty() || is_stream(report)) return;
  Descriptor file(::open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!file.is_open()) {
    throw InputError(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
  }
  if (::flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError("another run is still writing " + report.string() + "; name another --report");
  }
  const std::size_t kept = resume ? read_earlier(header) : 0;
  if (::ftruncate(file.number(), static_cast<off_t>(kept)) == 0 &&
      (kept > 0 || file.write_all(to_json_line(header) + "\n"))) {
    file_ = std::move(file);
  }
}

// Gives the length of the lines that are whole. A kill may have cut the last one short.
std::size_t Journal::read_earlier(const Report& header) {
  const std::string text = read_file(path_, largest_journal);
  std::vector<std::string_view> lines = split(text, "\n");
  lines.pop_back();
  if (lines.empty()) return 0;
  Report earlier = parse_report(lines.front(), path_.string());
  std::size_t length = lines.front().size() + 1;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    try {
      CheckResult result = parse_check_result(line);
      if (result.status != Status::error) earlier_.push_back(std::move(result));
    } catch (const InputError&) {
      break;  // What follows damage is simply run again.
    }
    length += line.size() + 1;
  }
  earlier.checks = earlier_;
  require_same_run(earlier, header, path_);
  return length;
}

void Journal::append(const CheckResult& result) {
  // If the disk fills up, the run goes on without a journal.
  if (file_.is_open() && !file_.write_all(to_json_line(result) + "\n")) file_ = Descriptor();
}

void Journal::remove() {
  if (file_.is_open()) ::unlink(path_.c_str());
  file_ = Descriptor();
}

}  // namespace hipconform
