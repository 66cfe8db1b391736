#include "runner/supervisor/worker_launcher.hpp"

#include <unistd.h>

#include "base/host.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

// A toolchain from conda brings a newer C++ runtime than the system's, and needs it. A process has
// room for only one, so its worker must start with that one.
std::optional<fs::path> newer_cxx_runtime(const Toolchain& toolchain) {
  fs::path own = toolchain.compiler.parent_path() / "libstdc++.so.6";
  for (const fs::path& loaded : loaded_libraries()) {
    if (loaded.filename() == own.filename() && library_version(own) > library_version(loaded)) {
      return own;
    }
  }
  return std::nullopt;
}

void set_variable(std::vector<std::string>& environment, const std::string& name,
                  const std::string& value) {
  std::erase_if(environment,
                [&](const std::string& entry) { return entry.starts_with(name + "="); });
  environment.push_back(name + "=" + value);
}

}  // namespace

std::unique_ptr<WorkerProcess> WorkerLauncher::start_worker(
    const std::optional<Toolchain>& toolchain) const {
  WorkerSettings settings{.timeout_seconds = timeout_seconds_};
  for (char** entry = environ; *entry != nullptr; ++entry)
    settings.environment.emplace_back(*entry);
  // What a crashed compiler leaves behind then goes with the run.
  set_variable(settings.environment, "TMPDIR", folder_.path().string());
  // Recent releases of comgr and NVRTC keep caches of their own, which --no-cache could not switch
  // off, and which no fingerprint covers.
  set_variable(settings.environment, "AMD_COMGR_CACHE", "0");
  set_variable(settings.environment, "CUDA_CACHE_DISABLE", "1");
  // With huge pages for its heap, a compiler takes about 6% less time.
  set_variable(settings.environment, "GLIBC_TUNABLES",
               "glibc.malloc.hugetlb=1:" + environment_variable("GLIBC_TUNABLES").value_or(""));

  if (const auto runtime = toolchain ? newer_cxx_runtime(*toolchain) : std::nullopt) {
    const fs::path links = folder_.path_without_separators() / toolchain->name();
    std::error_code made_before;
    fs::create_directory(links, made_before);
    fs::create_symlink(*runtime, links / runtime->filename(), made_before);
    const auto others = environment_variable("LD_LIBRARY_PATH");
    set_variable(settings.environment, "LD_LIBRARY_PATH",
                 links.string() + (others ? ":" + *others : ""));
  }
  return std::make_unique<WorkerProcess>(settings);
}

}  // namespace hipconform
