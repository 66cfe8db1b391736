// A libamdhip64 that passes each call on to the real one of ROCm 6.3.3, in FAKE_HIP_REAL, and shows
// what that one cannot:
//
// - As in ROCm 5, hipGetDevicePropertiesR0600 is missing, so only the old layout can be had.
// - As in ROCm 5, the attribute with the number FAKE_HIP_UNKNOWN_ATTRIBUTE is refused.
// - As in ROCm 7, a fault does not end the process. Once the kernel FAKE_HIP_FAULTY_KERNEL has been
//   looked up, every wait for the device returns an error.
// - As in NVIDIA's exclusive mode, only the process that has locked the file FAKE_HIP_LOCK may
//   select the device. Each refusal adds a byte to that file.
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "runner/gpu/module_api.hpp"

namespace {

// Every parameter and result of these functions is passed as one word.
using Word = std::uintptr_t;

constexpr Word invalid_value = 1;
constexpr Word illegal_address = 700;
bool has_faulted = false;

template <class... Rest>
Word pass_on(std::string_view name, Word first, Word second, Word third, Rest... rest) {
  static void* const real = dlopen(std::getenv("FAKE_HIP_REAL"), RTLD_NOW);
  const char* faulty = std::getenv("FAKE_HIP_FAULTY_KERNEL");
  if (name == "hipModuleGetFunction" && faulty != nullptr) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the third parameter is the kernel's name.
    has_faulted |= std::string_view(reinterpret_cast<const char*>(third)) == faulty;
  }
  if (name == "hipDeviceSynchronize" && has_faulted) return illegal_address;
  const char* lock = std::getenv("FAKE_HIP_LOCK");
  if (name == "hipSetDevice" && lock != nullptr) {
    static const int file = ::open(lock, O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (::flock(file, LOCK_EX | LOCK_NB) != 0 && ::write(file, "x", 1) == 1) return invalid_value;
  }
  const char* unknown = std::getenv("FAKE_HIP_UNKNOWN_ATTRIBUTE");
  if (name == "hipDeviceGetAttribute" && unknown != nullptr &&
      static_cast<int>(second) == std::stoi(unknown)) {
    return invalid_value;
  }
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a literal.
  void* const function = dlsym(real, name.data());
  return reinterpret_cast<Word (*)(Word, Word, Word, Rest...)>(function)(first, second, third,
                                                                         rest...);
}

}  // namespace

// A launch has the most parameters, eleven. A function with fewer ignores the others.
#define PASS_ON(name)                                                                          \
  extern "C" Word name(Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, \
                       Word j, Word k) {                                                       \
    return pass_on(#name, a, b, c, d, e, f, g, h, i, j, k);                                    \
  }
#define PASS_ON_ROW(member, hip, cuda, parameters) PASS_ON(hip)

// NOLINTBEGIN(readability-identifier-naming): the names are HIP's.
HIP_CONFORM_MODULE_API(PASS_ON_ROW)
PASS_ON(hipInit)
PASS_ON(hipSetDevice)
PASS_ON(hipRuntimeGetVersion)
PASS_ON(hipGetErrorName)
PASS_ON(hipGetDeviceProperties)
PASS_ON(hipDeviceGetUuid)
// NOLINTEND(readability-identifier-naming)
