#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace hipconform::interop {

// Why there is no OpenGL context of some kind.
class NoContext : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The few of OpenGL's numbers that the suite needs.
namespace gl {
inline constexpr unsigned vendor = 0x1f00;
inline constexpr unsigned renderer = 0x1f01;
inline constexpr unsigned array_buffer = 0x8892;
inline constexpr unsigned dynamic_copy = 0x88ea;
inline constexpr unsigned texture_2d = 0x0de1;
inline constexpr unsigned texture_min_filter = 0x2801;
inline constexpr unsigned nearest = 0x2600;
inline constexpr unsigned rgba = 0x1908;
inline constexpr unsigned rgba32f = 0x8814;
inline constexpr unsigned float_type = 0x1406;
}  // namespace gl

// An OpenGL context with no window, current on this thread while it lives. The libraries are loaded
// at run time. Both constructors throw NoContext.
class GlContext {
 public:
  struct Glx {};  // On the display that DISPLAY names.
  struct Egl {
    unsigned device;
  };
  explicit GlContext(Glx);
  explicit GlContext(Egl egl);
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;

  // Throws NoContext if there is none.
  static unsigned egl_devices();
  // Whether an attempt to make a context has loaded a library into this process.
  static bool has_loaded_a_library();

  // The arguments must have the types of the function's parameters.
  template <class Result = void, class... Arguments>
  Result call(const char* function, Arguments... arguments) const {
    return reinterpret_cast<Result (*)(Arguments...)>(find(function))(arguments...);
  }

  std::string text(unsigned name) const;
  // "NVIDIA H100/PCIe/SSE2, through EGL"
  std::string description() const { return text(gl::renderer) + ", through " + interface_; }
  // "0000:03:00.0", if this is a GLX context of Mesa's that says which GPU it is on.
  const std::optional<std::string>& pci_address() const { return pci_address_; }
  // Throws std::runtime_error if a call has failed since the last time.
  void require_no_error() const;

  // A new object, bound to its target. It lives as long as the context.
  unsigned make_buffer(std::size_t bytes) const;
  unsigned make_float_texture(int width, int height) const;

 private:
  // Undoes each step of the set-up, the last first, even if a later one fails.
  struct Undoing : std::vector<std::function<void()>> {
    ~Undoing();
  };

  void* find(const char* function) const;

  const char* interface_;
  void* (*get_proc_address_)(const char*) = nullptr;
  std::optional<std::string> pci_address_;
  Undoing undoing_;
};

}  // namespace hipconform::interop
