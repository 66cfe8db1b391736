#pragma once

#include <array>
#include <functional>
#include <stdexcept>
#include <string>

#include "suites/harness/device/session.hpp"
#include "suites/harness/tally.hpp"
#include "suites/interop/gl_context.hpp"

namespace hipconform::interop {

// A function of HIP's, and the CUDA driver's that takes the same arguments.
struct Entry {
  const char* hip;
  const char* cuda;
};

namespace entry {
inline constexpr Entry device_count{"hipGetDeviceCount", "cuDeviceGetCount"};
inline constexpr Entry current_device{"hipGetDevice", "cuCtxGetDevice"};
inline constexpr Entry gl_devices{"hipGLGetDevices", "cuGLGetDevices_v2"};
inline constexpr Entry register_buffer{"hipGraphicsGLRegisterBuffer", "cuGraphicsGLRegisterBuffer"};
inline constexpr Entry register_image{"hipGraphicsGLRegisterImage", "cuGraphicsGLRegisterImage"};
inline constexpr Entry unregister{"hipGraphicsUnregisterResource", "cuGraphicsUnregisterResource"};
inline constexpr Entry map{"hipGraphicsMapResources", "cuGraphicsMapResources"};
inline constexpr Entry unmap{"hipGraphicsUnmapResources", "cuGraphicsUnmapResources"};
inline constexpr Entry mapped_pointer{"hipGraphicsResourceGetMappedPointer",
                                      "cuGraphicsResourceGetMappedPointer_v2"};
inline constexpr Entry mapped_array{"hipGraphicsSubResourceGetMappedArray",
                                    "cuGraphicsSubResourceGetMappedArray"};
inline constexpr Entry create_surface{"hipCreateSurfaceObject", "cuSurfObjectCreate"};
inline constexpr Entry destroy_surface{"hipDestroySurfaceObject", "cuSurfObjectDestroy"};
}  // namespace entry

// These numbers are the same in HIP and CUDA.
enum DeviceList : int { all_devices = 1, current_frame = 2, next_frame = 3 };
enum RegisterFlags : unsigned { read_write = 0, read_only = 1, write_discard = 2, as_surface = 4 };
enum Code : int {
  success = 0,
  invalid_value = 1,
  no_device = 100,
  invalid_handle = 400,
  not_supported = 801,
  unknown_error = 999,
};

using Resource = void*;

// The runtime lacks a function, or has refused a call that is right.
class RuntimeFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct GlDevices {
  int code = success;
  unsigned count = 0;
  std::array<int, 64> ordinals{};

  bool lists(int ordinal) const;
};

// The platform's runtime library. The arguments of a call must have the parameters' types.
class Runtime {
 public:
  explicit Runtime(Session& session) : session_(session) {}

  bool is_hip() const { return session_.platform().vendor == Vendor::amd; }
  const char* name(const Entry& entry) const { return is_hip() ? entry.hip : entry.cuda; }

  template <class... Arguments>
  int call(const Entry& entry, Arguments... arguments) const {
    return reinterpret_cast<int (*)(Arguments...)>(find(entry))(arguments...);
  }

  // Throws RuntimeFault unless the call succeeds.
  template <class... Arguments>
  void must(const Entry& entry, Arguments... arguments) const {
    require_success(entry, call(entry, arguments...));
  }
  void require_success(const Entry& entry, int code) const;

  int current_device() const;
  GlDevices gl_devices(int list) const;

 private:
  void* find(const Entry& entry) const;

  Session& session_;
};

// What a check has once OpenGL and the runtime are on the same device.
struct Sharing {
  Session& session;
  const Runtime& runtime;
  const GlContext& gl;
  Tally& tally;
};

struct SharingProcedure {
  std::uint64_t (*cases)(bool is_hip);
  void (*run)(const Sharing&);
  std::uint64_t optional_cases = 0;  // Of those, how many a runtime may leave out.
};

// Runs it with a context on the device under test, or skips with the reason that there is none.
CheckResult with_shared_context(const SharingProcedure& procedure, Session& session);

// In refusals.cpp.
CheckResult judge_without_context(Session& session);
SharingProcedure bad_arguments();

// In round_trips.cpp.
SharingProcedure buffer_round_trip();
SharingProcedure image_round_trip();

}  // namespace hipconform::interop
