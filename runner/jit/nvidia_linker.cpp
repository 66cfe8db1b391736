#include "runner/jit/nvidia_linker.hpp"

#include <fmt/core.h>

#include <array>

#include "base/library.hpp"

namespace hipconform {
namespace {

constexpr int input_is_lto_ir = 3;

class JitLink {
 public:
  JitLink(const Toolchain& cuda, const std::string& arch_option)
      : major_(library_version(cuda.compiler).at(0)),
        library_(cuda.compiler.parent_path() / fmt::format("libnvJitLink.so.{}", major_)) {
    std::array options{arch_option.c_str(), "-lto"};
    if (entry<int(void**, std::uint32_t, const char**)>("Create")(&handle_, options.size(),
                                                                  options.data()) != 0) {
      throw std::runtime_error("nvJitLink refuses " + arch_option);
    }
  }
  ~JitLink() { destroy_(&handle_); }
  JitLink(const JitLink&) = delete;
  JitLink& operator=(const JitLink&) = delete;

  bool add(std::string_view unit) {
    return entry<int(void*, int, const void*, std::size_t, const char*)>("AddData")(
               handle_, input_is_lto_ir, unit.data(), unit.size(), "unit") == 0;
  }

  bool complete() { return entry<int(void*)>("Complete")(handle_) == 0; }

  std::string fetch(const std::string& what) {
    std::size_t size = 0;
    if (entry<int(void*, std::size_t*)>("Get" + what + "Size")(handle_, &size) != 0) return {};
    std::string bytes(size, '\0');
    if (size != 0) entry<int(void*, char*)>("Get" + what)(handle_, bytes.data());
    return bytes;
  }

 private:
  // Every release exports its major version's first entry points under these names.
  template <class Function>
  Function* entry(const std::string& name) const {
    return library_.require<Function>(fmt::format("__nvJitLink{}_{}_0", name, major_));
  }

  unsigned major_;
  SharedLibrary library_;
  int (*destroy_)(void**) = entry<int(void**)>("Destroy");
  void* handle_ = nullptr;
};

}  // namespace

BuiltProgram link_for_nvidia(const Toolchain& cuda, const std::vector<std::string>& options,
                             const std::vector<std::string_view>& units) {
  constexpr std::string_view arch_flag = "--gpu-architecture=";
  std::string arch;
  for (const std::string& option : options) {
    if (option.starts_with(arch_flag)) arch = option.substr(arch_flag.size());
  }
  JitLink linker(cuda, "-arch=" + arch);
  bool linked = true;
  for (const std::string_view unit : units) linked = linked && linker.add(unit);
  linked = linked && linker.complete();
  BuiltProgram outcome{.built = linked, .log = linker.fetch("ErrorLog")};
  std::erase(outcome.log, '\0');
  if (linked) outcome.code_object = linker.fetch("LinkedCubin");
  return outcome;
}

}  // namespace hipconform
