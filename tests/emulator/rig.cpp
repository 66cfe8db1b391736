#include "tests/emulator/rig.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <stdexcept>

#include "base/files.hpp"

namespace hipconform::test {
namespace {

std::filesystem::path library(const char* name) {
  const char* rocm = std::getenv("HIP_CONFORM_TEST_ROCM");
  if (rocm == nullptr) throw std::runtime_error("set HIP_CONFORM_TEST_ROCM to a ROCm 6.3.3 folder");
  return std::filesystem::path(rocm) / "lib" / name;
}

template <class... Arguments>
bool hiprtc(const char* function, Arguments... arguments) {
  comgr();  // hipRTC must find this copy already loaded.
  static void* const handle = dlopen(library("libhiprtc.so").c_str(), RTLD_NOW);
  if (handle == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(handle, function))(arguments...) == 0;
}

std::string output_of(void* program, const std::string& getter) {
  std::size_t size = 0;
  hiprtc((getter + "Size").c_str(), program, &size);
  std::string output(size, '\0');
  hiprtc(getter.c_str(), program, output.data());
  return output;
}

}  // namespace

const Comgr& comgr() {
  static const Comgr instance(library("libamd_comgr.so.2"));
  return instance;
}

std::string build_kernels(const std::string& arch, const std::vector<std::string>& files,
                          const std::vector<std::string>& options) {
  const std::filesystem::path root = HIP_CONFORM_SOURCE_DIR;
  constexpr std::uint64_t largest_file = 1 << 20;
  std::string source = read_file(root / "headers/prelude/amd.hip", largest_file);
  for (const auto& file : files)
    source += read_file(root / "tests/emulator/kernels" / file, largest_file);

  const std::string target = "--offload-arch=" + arch;
  std::vector<const char*> flags = {target.c_str(), "-std=c++17", "-ffp-contract=off",
                                    "--hiprtc-no-builtin-header", "-nogpuinc"};
  for (const std::string& option : options) flags.push_back(option.c_str());
  void* program = nullptr;
  hiprtc("hiprtcCreateProgram", &program, source.c_str(), "test.hip", 0, nullptr, nullptr);
  const bool built =
      hiprtc("hiprtcCompileProgram", program, static_cast<int>(flags.size()), flags.data());
  std::string output = output_of(program, built ? "hiprtcGetCode" : "hiprtcGetProgramLog");
  hiprtc("hiprtcDestroyProgram", &program);
  if (!built) throw std::runtime_error(output);
  return output;
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

}  // namespace hipconform::test
