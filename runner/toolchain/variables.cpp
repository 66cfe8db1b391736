#include "runner/toolchain/variables.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace hipconform {
namespace {

// Whole families, since each release of a runtime adds to them.
constexpr std::array prefixes{"HSA_",
                              "HIP_",
                              "HIPRTC_",
                              "ROCR_",
                              "ROC_",
                              "AMD_",
                              "GPU_",
                              "CUDA_",
                              "NVRTC_",
                              "LLVM_PATH",
                              "ROCM_PATH",
                              "DEVICE_LIB_PATH",
                              "CPATH",
                              "CPLUS_INCLUDE_PATH",
                              "CCC_OVERRIDE_OPTIONS",
                              "LD_PRELOAD",
                              "LD_AUDIT",
                              "LD_LIBRARY_PATH"};

// Reports get passed around, and users name their own variables after their GPUs too.
constexpr std::array secrets{"TOKEN", "SECRET", "PASSW", "KEY", "CREDENTIAL"};

bool alters_results(std::string_view name) {
  return !name.starts_with("HIP_CONFORM_") &&
         std::ranges::any_of(prefixes,
                             [&](const char* prefix) { return name.starts_with(prefix); }) &&
         std::ranges::none_of(
             secrets, [&](const char* word) { return name.find(word) != std::string_view::npos; });
}

}  // namespace

std::map<std::string, std::string> variables_that_alter_results() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::string_view name = text.substr(0, text.find('='));
    if (name.size() < text.size() && alters_results(name)) {
      variables.emplace(name, text.substr(name.size() + 1));
    }
  }
  return variables;
}

}  // namespace hipconform
