#include "runner/jit/identify.hpp"

#include <fmt/core.h>

#include "base/host.hpp"
#include "base/sha256.hpp"
#include "runner/amdgpu/comgr.hpp"
#include "runner/gpu/gpu_runtime.hpp"
#include "runner/jit/compiler.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

std::string version_in_name(const fs::path& library) {
  std::string text;
  for (const unsigned number : library_version(library)) {
    text += (text.empty() ? "" : ".") + std::to_string(number);
  }
  return text;
}

void ask_hip_runtime(const SharedLibrary& runtime, Environment& environment) {
  int version = 0;
  if (runtime.require<int(int*)>("hipRuntimeGetVersion")(&version) == 0) {
    environment.toolchain.version = hip_version_text(version);
  }
  if (runtime.find("amd_dbgapi_get_build_id") == nullptr) return;
  const auto text = [&](const char* name) {
    const char* value = runtime.require<const char*()>(name)();
    return std::string(value != nullptr ? value : "");
  };
  environment.runtime_build = {.name = text("amd_dbgapi_get_build_name"),
                               .git_hash = text("amd_dbgapi_get_git_hash"),
                               .id = runtime.require<std::size_t()>("amd_dbgapi_get_build_id")()};
}

ToolchainInfo identify_rocm(const Toolchain& rocm) {
  ToolchainInfo facts{.processors = Comgr(rocm.comgr).processors()};
  Environment& environment = facts.environment;
  environment.toolchain.version = version_in_name(rocm.compiler);
  if (!rocm.runtime.empty()) ask_hip_runtime(SharedLibrary(rocm.runtime), environment);
  if (const std::string_view text = built_in_header(rocm); !text.empty())
    environment.headers = {{std::string(built_in_header_name), "built-in", sha256(text)}};
  return facts;
}

ToolchainInfo identify_cuda(const Toolchain& cuda, const SharedLibrary& nvrtc) {
  ToolchainInfo facts;
  int major = 0;
  int minor = 0;
  nvrtc.require<int(int*, int*)>("nvrtcVersion")(&major, &minor);
  facts.environment.toolchain.version = fmt::format("{}.{}", major, minor);
  for (const char* name : {"cuda_fp16.h", "cuda_fp16.hpp"}) {
    const fs::path path = cuda.include / name;
    facts.environment.headers.push_back({name, path.string(), sha256_of_file(path)});
  }

  int count = 0;
  nvrtc.require<int(int*)>("nvrtcGetNumSupportedArchs")(&count);
  std::vector<int> archs(count);
  nvrtc.require<int(int*)>("nvrtcGetSupportedArchs")(archs.data());
  for (const int arch : archs) facts.processors.push_back(fmt::format("sm_{}", arch));
  return facts;
}

}  // namespace

std::string_view built_in_header(const Toolchain& toolchain) {
  if (toolchain.vendor != Vendor::amd || toolchain.builtins.empty()) return {};
  const SharedLibrary builtins(toolchain.builtins);
  return {builtins.require<const char>("__hipRTC_header"),
          *builtins.require<const std::uint32_t>("__hipRTC_header_size")};
}

ToolchainInfo identify(const Toolchain& toolchain) {
  const Compiler compiler(toolchain);
  ToolchainInfo facts = toolchain.vendor == Vendor::amd
                            ? identify_rocm(toolchain)
                            : identify_cuda(toolchain, compiler.library());
  facts.libraries = loaded_libraries();
  facts.environment.toolchain.name = toolchain.name();
  facts.environment.toolchain.path = toolchain.root.string();
  return facts;
}

}  // namespace hipconform
