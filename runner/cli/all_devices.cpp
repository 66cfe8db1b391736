#include "runner/cli/all_devices.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <future>

#include "base/files.hpp"
#include "base/host.hpp"
#include "base/text.hpp"
#include "runner/cli/suggested_arguments.hpp"
#include "runner/supervisor/discovery.hpp"
#include "runner/supervisor/run.hpp"

namespace hipconform {
namespace {

struct DeviceVerdict {
  ExitStatus status;
  std::string summary;
  std::string line;
};

std::vector<GpuInfo> all_matching(const RunRequest& request) {
  if (request.target == TargetChoice::emulator || request.settings.compile_only) {
    throw InputError(
        "--device all needs GPUs, so it cannot go with the emulator or --compile-only");
  }
  const WorkerLauncher launcher(request.timeout_seconds);
  const std::optional<Arch> arch =
      request.arch.empty() ? std::nullopt : std::optional(parse_arch(request.arch));
  const Discovery found = discover_for(arch, request, launcher);
  std::vector<GpuInfo> gpus = matching_gpus(found, arch, "");
  if (gpus.empty()) throw std::runtime_error(no_match_message(found, request));
  return gpus;
}

// report.json -> report.0000-03-00.0.json
std::filesystem::path path_for_device(std::filesystem::path common, std::string name) {
  std::ranges::replace(name, ':', '-');
  return common.replace_extension(fmt::format(".{}{}", name, common.extension().string()));
}

DeviceVerdict run_one(const Catalogue& catalogue, const RunRequest& request,
                      const Presentation& presentation) {
  Console console(presentation.expectations, presentation.verbosity,
                  fmt::format("device {}: ", request.device));
  try {
    const Report report = run_checks(catalogue, request, console);
    const Verdict verdict = judge(report, presentation.expectations);
    presentation.files.write(report, verdict, catalogue);
    return {
        verdict.status,
        summary_for_stdout(report, verdict, explain_arguments(request, presentation.checks_paths)),
        verdict.headline + ", " + request.report.string()};
  } catch (const InputError& error) {
    return {ExitStatus::bad_input, "", fmt::format("NOT RUN, {}", error.what())};
  } catch (const std::exception& error) {
    return {ExitStatus::no_verdict, "", fmt::format("NO VERDICT, {}", error.what())};
  }
}

}  // namespace

void claim_outputs_of_all_devices(const std::filesystem::path& output) {
  const std::string start = output.stem().string() + ".";
  std::vector<std::filesystem::path> earlier;
  std::error_code unreadable;
  for (const auto& entry :
       std::filesystem::directory_iterator(absolute(output).parent_path(), unreadable)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(start) && name.ends_with(output.extension().string()) &&
        !name.ends_with(".stale") && !name.ends_with(".journal") &&
        ::fnmatch("[0-9a-f]*-*-*.[0-9]*", name.substr(start.size()).c_str(), 0) == 0) {
      earlier.push_back(entry.path());
    }
  }
  for (const std::filesystem::path& path : earlier) claim_output(path);
}

ExitStatus run_on_all_devices(const Catalogue& catalogue, const RunRequest& request,
                              const Presentation& presentation) {
  // A bad filter is one mistake, not one for each GPU.
  catalogue.select(request.settings.filters, request.settings.excludes);
  const std::vector<GpuInfo> gpus = all_matching(request);
  const unsigned jobs = request.jobs != 0 ? request.jobs : usable_cores();
  std::vector<std::future<DeviceVerdict>> runs;
  for (const GpuInfo& gpu : gpus) {
    // The partitions of one card can share an address.
    const std::string& address = gpu.identity.pci_address;
    const bool shared = std::ranges::count_if(gpus, [&](const GpuInfo& other) {
                          return other.identity.pci_address == address;
                        }) > 1;
    RunRequest own = request;
    own.device = std::to_string(gpu.index);
    const std::string name = shared ? address + "." + own.device : address;
    own.report = path_for_device(request.report, name);
    if (!own.save_temps.empty()) own.save_temps /= own.device;
    Presentation shown = presentation;
    for (std::string* path : {&shown.files.html, &shown.files.junit, &shown.files.markdown}) {
      if (!path->empty()) *path = path_for_device(*path, name);
    }
    own.jobs = std::max(1U, jobs / static_cast<unsigned>(gpus.size()));
    runs.push_back(std::async(std::launch::async, run_one, std::cref(catalogue), own, shown));
  }

  ExitStatus worst = ExitStatus::conforms;
  std::string summaries;
  std::string lines;
  for (std::size_t k = 0; k < gpus.size(); ++k) {
    const DeviceVerdict verdict = runs[k].get();
    const std::string title =
        clipped(fmt::format("device {} at {} ({})", gpus[k].index, gpus[k].identity.pci_address,
                            gpus[k].identity.arch));
    worst = std::max(worst, verdict.status);
    if (!verdict.summary.empty()) summaries += fmt::format("\n== {}\n{}", title, verdict.summary);
    lines += fmt::format("{}: {}\n", title, clipped(verdict.line, 300));
  }
  print(stdout, summaries + "\n" + lines);
  return worst;
}

}  // namespace hipconform
