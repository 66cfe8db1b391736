#include "runner/cli/console.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/host.hpp"
#include "base/text.hpp"
#include "reports/model/names.hpp"
#include "reports/render/terminal.hpp"

namespace hipconform {
namespace {

constexpr double live_interval_seconds = 0.1;
// Some CI systems end a job that stays silent.
constexpr double plain_interval_seconds = 30;

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) != 0 && environment_variable("TERM").value_or("dumb") != "dumb";
}

std::size_t width_of_terminal(std::FILE* stream) {
  winsize size{};
  return ::ioctl(::fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 10 ? size.ws_col : 80;
}

std::string clock_time(double seconds) {
  const auto whole = static_cast<std::uint64_t>(std::ceil(seconds));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string target_title(const TargetIdentity& target, std::string_view fallback_reason) {
  if (target.is_virtual_gpu()) {
    return fmt::format("{} on {} at {}, WHICH IS EMULATED (no GPU kernel driver is behind it)",
                       target.arch, target.device_name, target.pci_address);
  }
  if (target.fallback) {
    return fmt::format("{} on the emulator INSTEAD OF A GPU ({})", target.arch, fallback_reason);
  }
  if (target.kind == TargetKind::emulator) return target.arch + " on the emulator";
  return fmt::format("{} on {}{}", target.arch, target.device_name,
                     target.pci_address.empty() ? "" : " at " + target.pci_address);
}

}  // namespace

std::string summary_for_stdout(const Report& report, const Verdict& verdict,
                               std::string explain_arguments) {
  const bool is_screen = is_terminal(stdout) && !environment_variable("CI");
  return terminal_summary(
      report, verdict,
      {.colour = is_terminal(stdout) && !environment_variable("NO_COLOR"),
       .columns =
           is_screen ? std::max(width_of_terminal(stdout), terminal_columns) : std::string::npos,
       .explain_arguments = std::move(explain_arguments)});
}

void print(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

Console::Console(Expectations expectations, Verbosity verbosity, std::string prefix)
    : verbosity_(verbosity),
      expectations_(std::move(expectations)),
      prefix_(std::move(prefix)),
      live_(prefix_.empty() && is_terminal(stderr) && !environment_variable("CI")) {}

void Console::started(const Report& header, std::string_view fallback_reason) {
  header_ = header;
  // In a screening, expectations only give reasons: they make no failure a known one.
  if (header.settings.screen) expectations_ = {};
  gate_.emplace(header_, expectations_);
  const ToolchainIdentity& toolchain = header.environment.toolchain;
  print(stdout,
        prefix_ +
            clipped(fmt::format(
                "hip-conform {}: {}; {} {} in {}; {} at {} depth", header.tool_version,
                target_title(header.environment.target, fallback_reason), toolchain.name,
                toolchain.version, toolchain.path, counted(header.settings.selected, "check"),
                name_of(header.settings.depth))) +
            "\n");
  since_start_.lap();
}

std::string Console::estimate(double share) const {
  const double elapsed = since_start_.seconds();
  if (elapsed < 1 || (share < 0.01 && elapsed < 10) || share <= 0) return "estimating";
  return "about " + clock_time(elapsed * (1 - share) / share) + " left";
}

void Console::progressed(double share, std::string_view activity) {
  if (verbosity_ == Verbosity::quiet) return;
  if (since_shown_.seconds() < (live_ ? live_interval_seconds : plain_interval_seconds)) return;
  since_shown_.lap();
  share = std::clamp(share, 0.0, 1.0);
  const std::string state = fmt::format("{:3.0f}%, {}", std::floor(100 * share), estimate(share));
  if (!live_) {
    print(stderr, fmt::format("{}{}: {}\n", prefix_, state, activity));
    return;
  }
  constexpr std::size_t bar = 20;
  const std::string line =
      fmt::format("[{:<{}}] {}{}  {}", std::string(static_cast<std::size_t>(share * bar), '#'), bar,
                  state, not_passed_ == 0 ? "" : fmt::format(", {} failed", not_passed_), activity);
  print(stderr, "\r" + clipped(line, width_of_terminal(stderr) - 1) + "\x1b[K");
  progress_shown_ = true;
}

void Console::finished(const CheckResult& result, std::size_t done, std::size_t total) {
  if (verbosity_ == Verbosity::quiet) return;
  const Judgement judgement =
      gate_ && result.status == Status::fail ? gate_->judgement_of(result) : Judgement();
  const bool is_known = judgement.gate_status == GateStatus::known_failure;
  if ((result.status == Status::fail && !is_known) || result.status == Status::error) ++not_passed_;
  if (live_) return;
  std::string line = fmt::format("[{}/{}] {} {}", done, total,
                                 is_known ? "known" : name_of(result.status), result.id);
  if (result.slice.count > 1)
    line += fmt::format(" ({}/{})", result.slice.index, result.slice.count);
  if (!result.reason.empty()) line += ": " + first_line_of(result.reason);
  for (const KnownIssue* issue : judgement.issues) line += " [" + issue->id + "]";
  print(stderr, prefix_ + clipped(line) + "\n");
}

void Console::remarked(std::string_view text) {
  clear_progress();
  print(stderr, prefix_ + "note: " + clipped(text) + "\n");
}

void Console::clear_progress() {
  if (std::exchange(progress_shown_, false)) print(stderr, "\r\x1b[K");
}

}  // namespace hipconform
