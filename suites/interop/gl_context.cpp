#include "suites/interop/gl_context.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <array>
#include <cstdlib>

namespace hipconform::interop {
namespace {

using Handle = void*;
using ProcLookup = void* (*)(const char*);
constexpr void* no_handle = nullptr;

bool any_library_loaded = false;

// Stays loaded: GL drivers start threads, and the GPU's runtime looks for their symbols.
class GlLibrary {
 public:
  explicit GlLibrary(const char* name)
      : name_(name), handle_(dlopen(name, RTLD_NOW | RTLD_GLOBAL)) {
    if (handle_ == nullptr) throw NoContext(fmt::format("{} cannot be loaded", name));
    any_library_loaded = true;
  }

  void* find(const char* function) const {
    void* const address = dlsym(handle_, function);
    if (address == nullptr) throw NoContext(fmt::format("{} lacks {}", name_, function));
    return address;
  }

  template <class Result = int, class... Arguments>
  Result call(const char* function, Arguments... arguments) const {
    return reinterpret_cast<Result (*)(Arguments...)>(find(function))(arguments...);
  }

  // For a function that gives zero or null if it fails.
  template <class Result = int, class... Arguments>
  Result must(const char* function, Arguments... arguments) const {
    const auto result = call<Result>(function, arguments...);
    if (!result) throw NoContext(fmt::format("{} failed", function));
    return result;
  }

 private:
  const char* name_;
  void* handle_;
};

template <class Function>
Function* egl_extension(const GlLibrary& egl, const char* name) {
  void* const address = egl.call<void*>("eglGetProcAddress", name);
  if (address == nullptr) throw NoContext(fmt::format("EGL lacks {}", name));
  return reinterpret_cast<Function*>(address);
}

std::vector<Handle> list_egl_devices(const GlLibrary& egl) {
  std::vector<Handle> devices(64);
  int count = 0;
  egl_extension<unsigned(int, Handle*, int*)>(egl, "eglQueryDevicesEXT")(64, devices.data(),
                                                                         &count);
  if (count <= 0) throw NoContext("EGL lists no device");
  devices.resize(count);
  return devices;
}

// Asks Mesa through the interface that HIP itself uses.
std::optional<std::string> mesa_pci_address(ProcLookup lookup, Handle display, Handle context) {
  // GLVND loads Mesa's library privately, but HIP 6 and earlier look for this interface among the
  // global symbols, and crash if it is not there.
  dlopen("libGLX_mesa.so.0", RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL);
  void* query = dlsym(RTLD_DEFAULT, "MesaGLInteropGLXQueryDeviceInfo");
  if (query == nullptr) query = lookup("glXGLInteropQueryDeviceInfoMESA");

  struct DeviceInfo {
    std::uint32_t version = 1;
    std::uint32_t domain = 0, bus = 0, device = 0, function = 0;
    std::uint32_t vendor_id = 0, device_id = 0;
  } info;
  // For a name that no driver has, GLVND gives a function that does nothing.
  if (query == nullptr ||
      reinterpret_cast<int (*)(Handle, Handle, DeviceInfo*)>(query)(display, context, &info) != 0 ||
      info.vendor_id == 0) {
    return std::nullopt;
  }
  return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", info.domain, info.bus, info.device,
                     info.function);
}

}  // namespace

GlContext::GlContext(Glx) : interface_("GLX") {
  const char* const display_name = std::getenv("DISPLAY");
  if (display_name == nullptr || *display_name == '\0') {
    throw NoContext("GLX needs a display, and DISPLAY is not set");
  }
  const GlLibrary x11("libX11.so.6");
  const GlLibrary glx("libGL.so.1");
  get_proc_address_ = reinterpret_cast<ProcLookup>(glx.find("glXGetProcAddressARB"));
  // Xlib's own handler would end the process.
  x11.call<void*>("XSetErrorHandler", +[](Handle, Handle) { return 0; });
  auto* const display = x11.must<Handle>("XOpenDisplay", display_name);
  undoing_.emplace_back([=] { x11.call("XCloseDisplay", display); });

  enum : int { drawable_type = 0x8010, pbuffer_bit = 4, rgba_type = 0x8014 };
  enum : int { pbuffer_height = 0x8040, pbuffer_width = 0x8041 };
  const std::array<int, 3> wanted{drawable_type, pbuffer_bit, 0};
  int count = 0;
  auto* const configs = glx.must<Handle*>(
      "glXChooseFBConfig", display, x11.call("XDefaultScreen", display), wanted.data(), &count);
  undoing_.emplace_back([=] { x11.call("XFree", configs); });
  if (count <= 0) throw NoContext("GLX offers no off-screen surface");

  const std::array<int, 5> size{pbuffer_width, 1, pbuffer_height, 1, 0};
  const auto surface = glx.must<unsigned long>("glXCreatePbuffer", display, *configs, size.data());
  undoing_.emplace_back([=] { glx.call<void>("glXDestroyPbuffer", display, surface); });
  auto* const context =
      glx.must<Handle>("glXCreateNewContext", display, *configs, int{rgba_type}, no_handle, 1);
  undoing_.emplace_back([=] { glx.call<void>("glXDestroyContext", display, context); });
  glx.must("glXMakeContextCurrent", display, surface, surface, context);
  undoing_.emplace_back([=] { glx.call("glXMakeContextCurrent", display, 0UL, 0UL, no_handle); });
  if (!text(gl::vendor).starts_with("NVIDIA")) {
    pci_address_ = mesa_pci_address(get_proc_address_, display, context);
  }
}

GlContext::GlContext(Egl egl_device) : interface_("EGL") {
  enum : int { platform_device = 0x313f, opengl_api = 0x30a2, none = 0x3038 };
  enum : int { surface_type = 0x3033, pbuffer_bit = 1, renderable_type = 0x3040, opengl_bit = 8 };
  const GlLibrary egl("libEGL.so.1");
  get_proc_address_ = reinterpret_cast<ProcLookup>(egl.find("eglGetProcAddress"));
  auto* const display =
      egl_extension<Handle(int, Handle, const int*)>(egl, "eglGetPlatformDisplayEXT")(
          platform_device, list_egl_devices(egl).at(egl_device.device), nullptr);
  egl.must("eglInitialize", display, no_handle, no_handle);
  undoing_.emplace_back([=] { egl.call("eglTerminate", display); });

  egl.must("eglBindAPI", int{opengl_api});
  const std::array<int, 5> wanted{surface_type, pbuffer_bit, renderable_type, opengl_bit, none};
  Handle config = nullptr;
  int count = 0;
  egl.must("eglChooseConfig", display, wanted.data(), &config, 1, &count);
  auto* const context = egl.must<Handle>("eglCreateContext", display, config, no_handle, no_handle);
  undoing_.emplace_back([=] { egl.call("eglDestroyContext", display, context); });
  egl.must("eglMakeCurrent", display, no_handle, no_handle, context);
  undoing_.emplace_back(
      [=] { egl.call("eglMakeCurrent", display, no_handle, no_handle, no_handle); });
}

GlContext::Undoing::~Undoing() {
  for (; !empty(); pop_back()) {
    try {
      back()();
    } catch (const NoContext&) {  // NOLINT(bugprone-empty-catch): undo the other steps.
    }
  }
}

unsigned GlContext::egl_devices() {
  return static_cast<unsigned>(list_egl_devices(GlLibrary("libEGL.so.1")).size());
}

bool GlContext::has_loaded_a_library() { return any_library_loaded; }

std::string GlContext::text(unsigned name) const {
  const char* const value = call<const char*>("glGetString", name);
  return value != nullptr ? value : "";
}

void GlContext::require_no_error() const {
  if (const auto error = call<unsigned>("glGetError")) {
    throw std::runtime_error(fmt::format("OpenGL reports error {:#x}", error));
  }
}

unsigned GlContext::make_buffer(std::size_t bytes) const {
  unsigned buffer = 0;
  call("glGenBuffers", 1, &buffer);
  call("glBindBuffer", gl::array_buffer, buffer);
  call("glBufferData", gl::array_buffer, bytes, no_handle, gl::dynamic_copy);
  require_no_error();
  return buffer;
}

unsigned GlContext::make_float_texture(int width, int height) const {
  unsigned texture = 0;
  call("glGenTextures", 1, &texture);
  call("glBindTexture", gl::texture_2d, texture);
  // Otherwise a texture without mipmaps is incomplete.
  call("glTexParameteri", gl::texture_2d, gl::texture_min_filter, gl::nearest);
  call("glTexImage2D", gl::texture_2d, 0, gl::rgba32f, width, height, 0, gl::rgba, gl::float_type,
       no_handle);
  require_no_error();
  return texture;
}

void* GlContext::find(const char* function) const {
  void* const address = get_proc_address_(function);
  if (address == nullptr) throw std::runtime_error(fmt::format("OpenGL lacks {}", function));
  return address;
}

}  // namespace hipconform::interop
