#include "runner/toolchain/toolchain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <sstream>

#include "base/host.hpp"
#include "base/text.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

// STEM.so.N for the highest N there is, else STEM.so, else empty.
fs::path newest_library(const fs::path& folder, const std::string& stem) {
  constexpr unsigned highest_major = 20;
  std::error_code ignored;
  for (unsigned major = highest_major; major > 0; --major) {
    fs::path path = folder / fmt::format("{}.so.{}", stem, major);
    if (fs::exists(path, ignored)) return path;
  }
  const fs::path bare = folder / (stem + ".so");
  return fs::exists(bare, ignored) ? bare : fs::path();
}

std::optional<Toolchain> rocm_in(const fs::path& root, const fs::path& folder) {
  Toolchain rocm{.vendor = Vendor::amd,
                 .root = root,
                 .compiler = newest_library(folder, "libhiprtc"),
                 .builtins = newest_library(folder, "libhiprtc-builtins"),
                 .comgr = newest_library(folder, "libamd_comgr"),
                 .runtime = newest_library(folder, "libamdhip64"),
                 .include = root / "include"};
  if (rocm.compiler.empty()) rocm.compiler = rocm.runtime;
  if (rocm.compiler.empty() || rocm.comgr.empty()) return std::nullopt;
  return rocm;
}

std::optional<Toolchain> cuda_in(const fs::path& root, const fs::path& folder) {
  Toolchain cuda{.vendor = Vendor::nvidia,
                 .root = root,
                 .compiler = newest_library(folder, "libnvrtc"),
                 .builtins = newest_library(folder, "libnvrtc-builtins"),
                 .runtime = cuda_driver};
  std::error_code ignored;
  for (const fs::path& include : {root / "include", folder.parent_path() / "include"}) {
    if (cuda.compiler.empty() || !fs::exists(include / "cuda_fp16.h", ignored)) continue;
    cuda.include = include;
    return cuda;
  }
  return std::nullopt;
}

// The folders in `parent` whose names have this start and then a version, the newest first.
std::vector<fs::path> versioned_folders(const fs::path& parent, std::string_view start) {
  std::vector<fs::path> folders;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent, unreadable)) {
    if (entry.path().filename().string().starts_with(start)) folders.push_back(entry.path());
  }
  std::ranges::sort(folders, [](const fs::path& a, const fs::path& b) {
    return ::strverscmp(a.c_str(), b.c_str()) > 0;
  });
  return folders;
}

// Where pip may have put packages: PYTHONPATH, the environments on PATH, and the user's own folder.
std::vector<fs::path> python_package_folders() {
  const auto entries_of = [](const char* variable) {
    const std::string list = environment_variable(variable).value_or("");
    std::vector<fs::path> entries;
    for (const std::string_view entry : split(list, ":")) {
      if (!entry.empty()) entries.emplace_back(entry);
    }
    return entries;
  };
  std::vector<fs::path> prefixes = entries_of("VIRTUAL_ENV");
  for (const fs::path& programs : entries_of("PATH")) prefixes.push_back(programs / "..");
  if (const auto home = environment_variable("HOME"))
    prefixes.push_back(fs::path(*home) / ".local");

  std::vector<fs::path> folders = entries_of("PYTHONPATH");
  for (const fs::path& prefix : prefixes) {
    for (const fs::path& python : versioned_folders(prefix / "lib", "python3")) {
      folders.insert(folders.end(), {python / "site-packages", python / "dist-packages"});
    }
  }
  return folders;
}

Toolchain named_toolchain(Vendor vendor, const fs::path& root, std::string_view named_by) {
  if (std::optional<Toolchain> found = toolchain_at(vendor, root)) return *found;
  std::error_code ignored;
  const char* needed = vendor == Vendor::amd
                           ? "holds no ROCm: libhiprtc and libamd_comgr are not in "
                             "its lib folder"
                           : "holds no CUDA: it needs libnvrtc and cuda_fp16.h";
  throw std::runtime_error(
      fmt::format("no toolchain: {} (from {}) {}", root.string(), named_by,
                  fs::is_directory(root, ignored) ? needed : "is not a folder"));
}

std::optional<Toolchain> search_rocm() {
  if (const auto root = environment_variable("ROCM_PATH")) {
    return named_toolchain(Vendor::amd, *root, "ROCM_PATH");
  }
  if (auto standard = toolchain_at(Vendor::amd, "/opt/rocm")) return standard;
  for (const fs::path& packages : python_package_folders()) {
    if (auto wheel = toolchain_at(Vendor::amd, packages / "_rocm_sdk_core")) return wheel;
  }
  auto distribution = toolchain_at(Vendor::amd, "/usr");
  auto installed = toolchain_at(Vendor::amd, executable_path().parent_path() / "rocm");
  if (!distribution || !installed) return distribution ? distribution : installed;
  return library_version(installed->compiler) > library_version(distribution->compiler)
             ? installed
             : distribution;
}

std::optional<Toolchain> search_cuda() {
  for (const char* variable : {"CUDA_PATH", "CUDA_HOME"}) {
    if (const auto root = environment_variable(variable)) {
      return named_toolchain(Vendor::nvidia, *root, variable);
    }
  }
  auto standard = toolchain_at(Vendor::nvidia, "/usr/local/cuda");
  return standard ? standard : toolchain_at(Vendor::nvidia, "/usr");
}

}  // namespace

std::optional<Toolchain> toolchain_at(Vendor vendor, const fs::path& root) {
  std::error_code error;
  const fs::path real = fs::canonical(root, error);
  if (error) return std::nullopt;
  for (const char* folder : {"lib", "lib64", "lib/x86_64-linux-gnu", "targets/x86_64-linux/lib"}) {
    if (auto found = (vendor == Vendor::amd ? rocm_in : cuda_in)(real, real / folder)) return found;
  }
  if (vendor != Vendor::amd) return std::nullopt;
  // ROCm 7.14 and later install into core-X.Y, and a link named core may say which is the default.
  std::vector<fs::path> releases = versioned_folders(real, "core-");
  releases.insert(releases.begin(), real / "core");
  for (const fs::path& release : releases) {
    const fs::path folder = fs::canonical(release, error);
    if (auto found = error ? std::nullopt : rocm_in(folder, folder / "lib")) return found;
  }
  return std::nullopt;
}

std::optional<Toolchain> find_toolchain(Vendor vendor, const fs::path& chosen) {
  const bool amd = vendor == Vendor::amd;
  if (!chosen.empty()) return named_toolchain(vendor, chosen, amd ? "--rocm" : "--cuda");
  return amd ? search_rocm() : search_cuda();
}

fs::path offline_compiler_of(const Toolchain& toolchain) {
  fs::path program = toolchain.root / (toolchain.vendor == Vendor::amd ? "bin/hipcc" : "bin/nvcc");
  std::error_code ignored;
  if (!fs::exists(program, ignored))
    throw std::runtime_error(
        fmt::format("no toolchain: --compiler hipcc needs {}, which is not installed; name a "
                    "toolchain that has it with --rocm DIR or --cuda DIR",
                    program.string()));
  return program;
}

std::string missing_toolchain_advice(Vendor vendor) {
  if (vendor == Vendor::nvidia) {
    return "no toolchain: found no CUDA toolkit (libnvrtc and cuda_fp16.h) in CUDA_PATH, "
           "CUDA_HOME, "
           "/usr/local/cuda or /usr; install one, or name it with --cuda DIR";
  }
  return "no toolchain: found no ROCm in ROCM_PATH, /opt/rocm, Python's packages or /usr; "
         "install ROCm, or run `micromamba create -p DIR -c conda-forge hip-runtime-amd=6.3.3` and "
         "pass --rocm DIR";
}

std::vector<unsigned> library_version(const fs::path& library) {
  std::error_code ignored;
  const std::string name = fs::canonical(library, ignored).filename().string();
  const std::size_t start = name.find(".so.");
  std::vector<unsigned> numbers;
  std::istringstream rest(start == std::string::npos ? "" : name.substr(start + 3));
  for (unsigned number = 0; rest.get() == '.' && rest >> number;) numbers.push_back(number);
  return numbers;
}

}  // namespace hipconform
