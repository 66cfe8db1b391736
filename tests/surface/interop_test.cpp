// Runs the interop checks with Mesa's real OpenGL, and a stand-in for the GPU and its runtime that
// can be given faults.
#include <dlfcn.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <list>
#include <map>

#include "base/process.hpp"
#include "suites/interop/sharing.hpp"
#include "tests/support/product.hpp"

#ifdef __SANITIZE_ADDRESS__
// Mesa never frees its copy of force_gl_vendor.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:strdup"; }

// Keeps Mesa's driver loaded. What its globals point to would otherwise count as leaked.
extern "C" int dlclose(void*) noexcept { return 0; }
#endif

namespace {
// The PCI bus of the GPU that Mesa says it is on. With 0, it refuses to say.
unsigned mesa_bus = 3;
}  // namespace

// The executable exports this, so it is found before Mesa's own, which has no GPU to name.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int MesaGLInteropGLXQueryDeviceInfo(void*, void*, unsigned* info) {
  constexpr int unsupported = 10;
  if (mesa_bus == 0) return unsupported;
  info[2] = mesa_bus;
  info[5] = 0x1002;  // AMD's vendor id.
  return 0;
}

namespace hipconform::interop {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

enum class Fault {
  none,
  never_writes_back,
  reads_only_once,
  maps_too_little,
  accepts_any_flag,
  accepts_no_context,
  undocumented_error,
  refuses_everything,
  miscounts_devices,
  finds_no_device,
  lacks_an_export,
};

// OpenGL's own dispatcher, which serves whichever context is current.
template <class Result = void, class... Arguments>
Result call_gl(const char* name, Arguments... arguments) {
  static void* const library = dlopen("libGL.so.1", RTLD_NOW);
  return reinterpret_cast<Result (*)(Arguments...)>(dlsym(library, name))(arguments...);
}

// A registered object, with a copy that stands for its place in device memory.
struct Shared {
  bool is_image;
  std::vector<std::uint32_t> words;
  int width = 0;
  int height = 0;
  int times_mapped = 0;
};

struct Stand {
  Fault fault = Fault::none;
  std::list<Shared> registered;
  bool was_asked_for_devices = false;
} stand;

bool has_context() {
  return stand.fault == Fault::accepts_no_context ||
         call_gl<const char*>("glGetString", gl::vendor) != nullptr;
}

int get_gl_devices(unsigned* count, int* devices, unsigned, int list) {
  stand.was_asked_for_devices = true;
  if (count == nullptr || devices == nullptr || list < 1 || list > 3) return invalid_value;
  if (list == next_frame) return not_supported;
  if (!has_context() || stand.fault == Fault::finds_no_device) return no_device;
  *count = stand.fault == Fault::miscounts_devices ? 2 : 1;
  devices[0] = 0;
  return success;
}

int refusal(Shared** resource, const char* is_object, unsigned name, unsigned flags) {
  if (resource == nullptr || !has_context() || stand.fault == Fault::refuses_everything) {
    return invalid_value;
  }
  if (flags > 15 && stand.fault != Fault::accepts_any_flag) return invalid_value;
  if (call_gl<unsigned char>(is_object, name) != 0) return success;
  return stand.fault == Fault::undocumented_error ? 2 : invalid_handle;
}

// The checks leave the object bound.
int register_buffer(Shared** resource, unsigned name, unsigned flags) {
  if (const int code = refusal(resource, "glIsBuffer", name, flags)) return code;
  constexpr unsigned buffer_size = 0x8764;
  int bytes = 0;
  call_gl("glGetBufferParameteriv", gl::array_buffer, buffer_size, &bytes);
  *resource = &stand.registered.emplace_back(Shared{false, std::vector<std::uint32_t>(bytes / 4)});
  return success;
}

int register_image(Shared** resource, unsigned name, unsigned target, unsigned flags) {
  if (target != gl::texture_2d) return invalid_value;
  if (const int code = refusal(resource, "glIsTexture", name, flags)) return code;
  constexpr unsigned texture_width = 0x1000;
  Shared& image = stand.registered.emplace_back(Shared{true});
  call_gl("glGetTexLevelParameteriv", target, 0, texture_width, &image.width);
  call_gl("glGetTexLevelParameteriv", target, 0, texture_width + 1, &image.height);
  image.words.resize(4 * image.width * image.height);
  *resource = &image;
  return success;
}

int map(int, Shared** resources, void*) {
  Shared& shared = **resources;
  if (shared.times_mapped++ > 0 && stand.fault == Fault::reads_only_once) return success;
  if (shared.is_image) {
    call_gl("glGetTexImage", gl::texture_2d, 0, gl::rgba, gl::float_type, shared.words.data());
  } else {
    call_gl("glGetBufferSubData", gl::array_buffer, 0L, 4 * shared.words.size(),
            shared.words.data());
  }
  return success;
}

int unmap(int, Shared** resources, void*) {
  Shared& shared = **resources;
  if (stand.fault == Fault::never_writes_back) return success;
  if (shared.is_image) {
    call_gl("glTexSubImage2D", gl::texture_2d, 0, 0, 0, shared.width, shared.height, gl::rgba,
            gl::float_type, shared.words.data());
  } else {
    call_gl("glBufferSubData", gl::array_buffer, 0L, 4 * shared.words.size(), shared.words.data());
  }
  return success;
}

int mapped_pointer(void** address, std::size_t* bytes, Shared* shared) {
  *address = shared->words.data();
  *bytes = shared->words.size() * (stand.fault == Fault::maps_too_little ? 1 : 4);
  return success;
}

// An array and a surface are both just the resource.
int mapped_array(Shared** array, Shared* shared, unsigned, unsigned) {
  *array = shared;
  return success;
}

int create_surface(Shared** surface, Shared* const* description) {
  *surface = description[1];
  return success;
}

int forget(Shared*) { return success; }

template <int value>
int give(int* result) {
  *result = value;
  return success;
}

template <class T>
T argument(std::span<const KernelArgument> arguments, std::size_t index) {
  T value;
  std::memcpy(static_cast<void*>(&value), arguments[index].data(), arguments[index].size());
  return value;
}

// Host memory, and the two kernels of interop.hip as loops.
class StandInGpu final : public Session, Device {
 public:
  explicit StandInGpu(Vendor vendor) {
    platform_.vendor = vendor;
    platform_.environment.target.kind = TargetKind::gpu;
    platform_.environment.target.pci_address = "0000:03:00.0";
    const auto offer = [&](const Entry& entry, auto* function) {
      exports_[vendor == Vendor::amd ? entry.hip : entry.cuda] = reinterpret_cast<void*>(function);
    };
    offer(entry::device_count, give<1>);
    offer(entry::current_device, give<0>);
    offer(entry::gl_devices, get_gl_devices);
    offer(entry::register_buffer, register_buffer);
    if (stand.fault != Fault::lacks_an_export) offer(entry::register_image, register_image);
    offer(entry::unregister, forget);
    offer(entry::map, map);
    offer(entry::unmap, unmap);
    offer(entry::mapped_pointer, mapped_pointer);
    offer(entry::mapped_array, mapped_array);
    offer(entry::create_surface, create_surface);
    offer(entry::destroy_surface, forget);
  }

  const Platform& platform() const override { return platform_; }
  Device& device() override { return *this; }
  const BuiltProgram& program(std::size_t) const override { throw std::logic_error("no program"); }
  std::size_t build(const std::vector<Program>&) override { throw std::logic_error("not needed"); }
  ModuleHandle module(std::size_t) override { return {}; }
  std::vector<std::string> disassemble(const std::string&, std::size_t) override { return {}; }
  bool splits_blocks(const std::string&, std::size_t) override { return false; }
  void* runtime_symbol(const std::string& name) override { return exports_[name]; }

 private:
  ModuleHandle load(std::string) override { return {}; }
  void unload(ModuleHandle) noexcept override {}
  KernelHandle find_kernel(ModuleHandle, const std::string& name) override {
    return KernelHandle{name == "hc_interop_image"};
  }
  DeviceAddress find_variable(ModuleHandle, const std::string&) override { return 0; }
  DeviceAddress allocate(std::size_t bytes) override {
    return std::bit_cast<DeviceAddress>(memory_.emplace_back(bytes).data());
  }
  void release(DeviceAddress) noexcept override {}
  HostMemory allocate_host(std::size_t) override { return {}; }
  void release_host(HostMemory) noexcept override {}
  void upload(DeviceAddress to, std::span<const std::byte> from) override {
    std::memcpy(std::bit_cast<void*>(to), from.data(), from.size());
  }
  void download(std::span<std::byte> to, DeviceAddress from) override {
    std::memcpy(to.data(), std::bit_cast<void*>(from), to.size());
  }
  void fill(DeviceAddress to, std::uint8_t value, std::size_t bytes) override {
    std::memset(std::bit_cast<void*>(to), value, bytes);
  }
  void synchronise() override {}

  void launch(KernelHandle kernel, const LaunchShape& shape,
              std::span<const KernelArgument> arguments) override {
    for (std::uint32_t block = 0, at = 0; block < shape.grid.x; ++block) {
      for (std::uint32_t thread = 0; thread < shape.block.x; ++thread, ++at) {
        if (kernel == KernelHandle{1}) {
          std::array<float, 4> t{};
          std::uint32_t* const texel = &argument<Shared*>(arguments, 0)->words.at(4 * at);
          std::memcpy(t.data(), texel, sizeof(t));
          t = {t[3] + static_cast<float>(thread), t[2] + static_cast<float>(block), t[1] + 1,
               t[0] + 2};
          std::memcpy(texel, t.data(), sizeof(t));
        } else if (at < argument<std::uint32_t>(arguments, 2)) {
          argument<std::uint32_t*>(arguments, 1)[at] =
              ~argument<std::uint32_t*>(arguments, 0)[at] + at;
        }
      }
    }
  }

  Platform platform_;
  std::map<std::string, void*> exports_;
  std::list<std::vector<std::byte>> memory_;
};

// An X server of the test's own, which DISPLAY names while it lives.
class Display {
 public:
  Display() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::runtime_error("no pipe");
    server_ = spawn({.arguments = {"Xvfb", "-displayfd", std::to_string(ends[1]), "-nolisten",
                                   "tcp", "-noreset"}});
    close(ends[1]);
    std::string name = ":";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) name += digit;
    close(ends[0]);
    if (name == ":") throw std::runtime_error("Xvfb did not start");
    setenv("DISPLAY", name.c_str(), 1);
  }
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display() {
    unsetenv("DISPLAY");
    kill(server_, SIGTERM);
    waitpid(server_, nullptr, 0);
  }

 private:
  pid_t server_ = 0;
};

class Interop : public ::testing::Test {
 protected:
  Interop() {
    unsetenv("DISPLAY");
    mesa_bus = 3;
  }

  // Mesa reads this once.
  static void make_mesa_claim(const char* vendor) { setenv("force_gl_vendor", vendor, 1); }

  static CheckResult run(const std::string& name, Vendor vendor, Fault fault = Fault::none) {
    stand = {fault};
    StandInGpu gpu(vendor);
    return testing::catalogue().at("interop/" + name).procedure(gpu);
  }

  static void expect_all_pass(Vendor vendor, const std::string& interface) {
    EXPECT_EQ(run("no_context", vendor).status, Status::pass);
    for (const char* name :
         {"bad_arguments", "hipGLGetDevices", "buffer_round_trip", "image_round_trip"}) {
      const CheckResult result = run(name, vendor);
      EXPECT_EQ(result.status, Status::pass) << name << ": " << result.reason;
      EXPECT_THAT(result.notes, Contains(HasSubstr("through " + interface)));
    }
  }
};

TEST_F(Interop, CudaSharesThroughEgl) {
  make_mesa_claim("NVIDIA Corporation");
  expect_all_pass(Vendor::nvidia, "EGL");
}

TEST_F(Interop, HipSharesThroughGlxAndEachFaultOfItsRuntimeIsCaught) {
  make_mesa_claim("AMD");
  const Display display;
  expect_all_pass(Vendor::amd, "GLX");

  const auto expect_failure = [](const char* name, Fault fault, const char* example) {
    const CheckResult result = run(name, Vendor::amd, fault);
    EXPECT_EQ(result.status, Status::fail) << name << ": " << example;
    EXPECT_THAT(result.examples, Contains(::testing::Field(&Example::text, HasSubstr(example))));
  };
  using enum Fault;
  expect_failure("buffer_round_trip", never_writes_back, "in round 1, word 0 = ");
  expect_failure("buffer_round_trip", reads_only_once, "in round 2, word 0 = ");
  expect_failure("buffer_round_trip", maps_too_little, "is mapped as 100003 bytes");
  expect_failure("image_round_trip", never_writes_back, "in round 1, r of texel (0, 0)");
  expect_failure("image_round_trip", reads_only_once, "in round 2, r of texel (0, 0)");
  expect_failure("bad_arguments", accepts_any_flag, "with an unknown flag");
  expect_failure("bad_arguments", undocumented_error, "which its documentation does not list");
  expect_failure("bad_arguments", refuses_everything, "RegisterBuffer returns error 1");
  expect_failure("hipGLGetDevices", miscounts_devices, "counts 2 devices and writes 1");
  expect_failure("no_context", accepts_no_context, "hipGLGetDevices returns 0");
  expect_failure("no_context", lacks_an_export, "hipGraphicsGLRegisterImage is not exported");
  EXPECT_EQ(run("buffer_round_trip", Vendor::amd, finds_no_device).status, Status::inconclusive);
}

TEST_F(Interop, HipIsNotAskedAboutAContextThatItCouldCrashOn) {
  make_mesa_claim("AMD");
  const Display display;
  for (const auto& [bus, reason] :
       {std::pair{0xc1U, "is on another GPU, at 0000:c1:00.0"}, {0U, "lacks the Mesa interface"}}) {
    mesa_bus = bus;
    const CheckResult result = run("buffer_round_trip", Vendor::amd);
    EXPECT_EQ(result.status, Status::skip);
    EXPECT_THAT(result.reason, HasSubstr(reason));
    EXPECT_FALSE(stand.was_asked_for_devices);
  }
}

TEST_F(Interop, MesasInterfaceIsMadeGlobalForHipToFind) {
  const Display display;
  const GlContext context(GlContext::Glx{});
  EXPECT_NE(dlsym(RTLD_DEFAULT, "MesaGLInteropGLXExportObject"), nullptr);
}

TEST_F(Interop, NoContextOnTheDeviceIsASkipThatSaysWhy) {
  const CheckResult hip = run("buffer_round_trip", Vendor::amd);
  EXPECT_EQ(hip.status, Status::skip);
  EXPECT_THAT(hip.reason, HasSubstr("DISPLAY is not set"));

  make_mesa_claim("Somebody else");
  const CheckResult cuda = run("buffer_round_trip", Vendor::nvidia);
  EXPECT_EQ(cuda.status, Status::skip);
  EXPECT_THAT(cuda.reason, HasSubstr("through EGL, is another vendor's"));
}

}  // namespace
}  // namespace hipconform::interop
