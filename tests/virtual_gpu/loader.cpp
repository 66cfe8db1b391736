#include "tests/virtual_gpu/loader.hpp"

#include <hsa/hsa_ven_amd_loader.h>
#include <link.h>

#include <algorithm>

#include "tests/virtual_gpu/memory.hpp"
#include "tests/virtual_gpu/topology.hpp"

namespace hipconform::virtual_gpu {
namespace {

// The one that HIP has loaded, and built its own kernels with.
Comgr loaded_comgr() {
  std::string path;
  ::dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* found) {
        if (std::strstr(library->dlpi_name, "/libamd_comgr") == nullptr) return 0;
        *static_cast<std::string*>(found) = library->dlpi_name;
        return 1;
      },
      &path);
  if (path.empty()) throw std::runtime_error("the process has not loaded libamd_comgr");
  return Comgr(path);
}

struct Symbol {
  emulator::Module* module;
  const ElfSymbol* entry;
  const KernelMetadata* kernel;  // Null for a variable.

  u64 address() const { return module->address_of(*entry); }
};

// An executable holds one code object, which is all that HIP puts into one.
struct Executable {
  void load(const Gpu& gpu, std::string_view file) {
    if (module) throw std::runtime_error("an executable has a second code object");
    module.emplace(file, translator.emplace(loaded_comgr(), gpu.arch), the<Memory>().space);
    for (const ElfSymbol& entry : module->symbols()) {
      if (!entry.is_function) symbols.insert({entry.name, {&*module, &entry, nullptr}});
    }
    for (const KernelMetadata& kernel : module->kernels()) {
      symbols.at(kernel.descriptor_symbol).kernel = &kernel;
    }
  }

  std::optional<emulator::Translator> translator;
  std::optional<emulator::Module> module;
  std::map<std::string, Symbol> symbols;
};

struct Kernels {
  std::mutex mutex;
  std::map<u64, const Symbol*> by_descriptor;
};

template <class T, class Handle>
T& object_of(Handle handle) {
  return *reinterpret_cast<T*>(handle.handle);
}

template <class Handle, class T>
Handle handle_of(const T* object) {
  return {reinterpret_cast<u64>(object)};
}

}  // namespace

LoadedKernel kernel_at(u64 descriptor) {
  auto& kernels = the<Kernels>();
  const std::scoped_lock guard(kernels.mutex);
  const auto found = kernels.by_descriptor.find(descriptor);
  if (found == kernels.by_descriptor.end()) throw std::runtime_error("a packet names no kernel");
  return {*found->second->module, *found->second->kernel};
}

extern "C" {

hsa_status_t hsa_system_get_major_extension_table(u16 extension, u16, std::size_t bytes,
                                                  void* table) {
  if (extension != HSA_EXTENSION_AMD_LOADER) return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  std::memset(table, 0, bytes);
  static_cast<hsa_ven_amd_loader_1_00_pfn_t*>(table)->hsa_ven_amd_loader_query_host_address =
      [](const void* device, const void** host) {
        *host = device;
        return success;
      };
  return success;
}

hsa_status_t hsa_code_object_reader_create_from_memory(const void* file, std::size_t bytes,
                                                       hsa_code_object_reader_t* reader) {
  *reader = handle_of<hsa_code_object_reader_t>(
      new std::string_view(static_cast<const char*>(file), bytes));
  return success;
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t reader) {
  delete &object_of<std::string_view>(reader);
  return success;
}

hsa_status_t hsa_executable_create_alt(hsa_profile_t, hsa_default_float_rounding_mode_t,
                                       const char*, hsa_executable_t* executable) {
  *executable = handle_of<hsa_executable_t>(new Executable);
  return success;
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t handle, hsa_agent_t agent,
                                                   hsa_code_object_reader_t reader, const char*,
                                                   hsa_loaded_code_object_t*) try {
  auto& executable = object_of<Executable>(handle);
  executable.load(*the<Topology>().gpu_of(agent), object_of<std::string_view>(reader));
  auto& kernels = the<Kernels>();
  const std::scoped_lock guard(kernels.mutex);
  for (const auto& [name, symbol] : executable.symbols) {
    if (symbol.kernel != nullptr) kernels.by_descriptor[symbol.address()] = &symbol;
  }
  return success;
} catch (const std::exception& error) {
  complain(error.what());
  return HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
}

hsa_status_t hsa_executable_freeze(hsa_executable_t, const char*) { return success; }

hsa_status_t hsa_executable_destroy(hsa_executable_t handle) {
  const std::unique_ptr<Executable> executable(&object_of<Executable>(handle));
  auto& kernels = the<Kernels>();
  const std::scoped_lock guard(kernels.mutex);
  for (const auto& [name, symbol] : executable->symbols) {
    kernels.by_descriptor.erase(symbol.address());
  }
  return success;
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t executable, const char* name,
                                               const hsa_agent_t*,
                                               hsa_executable_symbol_t* symbol) {
  const auto& symbols = object_of<Executable>(executable).symbols;
  const auto found = symbols.find(name);
  if (found == symbols.end()) return HSA_STATUS_ERROR_INVALID_SYMBOL_NAME;
  *symbol = handle_of<hsa_executable_symbol_t>(&found->second);
  return success;
}

hsa_status_t hsa_executable_iterate_symbols(hsa_executable_t executable,
                                            hsa_status_t (*visit)(hsa_executable_t,
                                                                  hsa_executable_symbol_t, void*),
                                            void* data) {
  for (const auto& [name, symbol] : object_of<Executable>(executable).symbols) {
    const hsa_status_t status =
        visit(executable, handle_of<hsa_executable_symbol_t>(&symbol), data);
    if (status != success) return status;
  }
  return success;
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t handle,
                                            hsa_executable_symbol_info_t attribute, void* value) {
  const auto& symbol = object_of<Symbol>(handle);
  const bool is_kernel = symbol.kernel != nullptr;
  switch (attribute) {
    case HSA_EXECUTABLE_SYMBOL_INFO_TYPE:
      return answer(value, is_kernel ? HSA_SYMBOL_KIND_KERNEL : HSA_SYMBOL_KIND_VARIABLE);
    case HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH:
      return answer(value, static_cast<u32>(symbol.entry->name.size()));
    case HSA_EXECUTABLE_SYMBOL_INFO_NAME:  // It has no terminator.
      symbol.entry->name.copy(static_cast<char*>(value), std::string::npos);
      return success;
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT:
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS: return answer(value, symbol.address());
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE:
      return answer(value, static_cast<u32>(symbol.entry->size));
    case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_IS_CONST: return answer(value, false);
    case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK:
      return answer(value, is_kernel && symbol.kernel->uses_dynamic_stack);
    default: return unknown_attribute("a symbol", attribute);
  }
}

}  // extern "C"

}  // namespace hipconform::virtual_gpu
