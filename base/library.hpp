#pragma once

#include <dlfcn.h>

#include <filesystem>
#include <stdexcept>
#include <string>

namespace hipconform {

// A shared library. It stays loaded until the process ends: GPU runtimes and LLVM do not survive
// being unloaded.
class SharedLibrary {
 public:
  explicit SharedLibrary(const std::filesystem::path& path)
      : path_(path.string()), handle_(::dlopen(path.c_str(), RTLD_NOW)) {
    if (handle_ == nullptr) throw std::runtime_error(std::string("cannot load ") + ::dlerror());
  }

  // Null if there is none.
  void* find(const std::string& name) const { return ::dlsym(handle_, name.c_str()); }

  // `T` is the type of a function or a variable.
  template <class T>
  T* require(const std::string& name) const {
    void* address = find(name);
    if (address == nullptr) throw std::runtime_error(path_ + " has no " + name);
    return reinterpret_cast<T*>(address);
  }

 private:
  std::string path_;
  void* handle_;
};

}  // namespace hipconform
