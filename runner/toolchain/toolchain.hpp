#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "suites/harness/device/platform.hpp"

namespace hipconform {

// Part of the driver and not of a toolkit, so the loader finds it.
inline constexpr std::string_view cuda_driver = "libcuda.so.1";

// The files of one ROCm or CUDA installation. Finding them loads nothing.
struct Toolchain {
  Vendor vendor = Vendor::amd;
  std::filesystem::path root;
  std::filesystem::path compiler;  // libhiprtc or libnvrtc; before ROCm 5.3, libamdhip64.
  std::filesystem::path builtins;  // The compiler's own headers or bitcode. May be empty.
  std::filesystem::path comgr;     // ROCm only.
  std::filesystem::path runtime;   // libamdhip64 or libcuda.
  std::filesystem::path
      include;  // The folder that holds cuda_fp16.h, or hip/. With ROCm it need not exist.
  // hipcc or nvcc, if a run builds with that. See offline_compiler_of().
  std::filesystem::path offline_compiler;

  // "rocm" or "cuda"
  std::string_view name() const { return vendor == Vendor::amd ? "rocm" : "cuda"; }
};

// The installation in `root`, if it holds one.
std::optional<Toolchain> toolchain_at(Vendor vendor, const std::filesystem::path& root);

// The installation to test: the one in `chosen` if that is given, else the first in the search
// order. A folder that the user named is never passed over: if it holds none, this throws.
std::optional<Toolchain> find_toolchain(Vendor vendor, const std::filesystem::path& chosen);

// What to tell a user for whom find_toolchain() found nothing.
// The toolchain's hipcc or nvcc. Throws std::runtime_error if it has none.
std::filesystem::path offline_compiler_of(const Toolchain& toolchain);

std::string missing_toolchain_advice(Vendor vendor);

// The numbers after ".so." in the name of the file that `library` finally links to.
std::vector<unsigned> library_version(const std::filesystem::path& library);

}  // namespace hipconform
