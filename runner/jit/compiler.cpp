#include "runner/jit/compiler.hpp"

#include <fmt/core.h>

#include "base/files.hpp"
#include "runner/jit/nvidia_linker.hpp"

namespace hipconform {
namespace {

constexpr int invalid_option = 5;
constexpr int compilation_failed = 6;

// The compiler opens these by name alone, so loading them first by path pins them to this
// toolchain.
SharedLibrary with_companions(const Toolchain& toolchain) {
  for (const std::filesystem::path& path : {toolchain.comgr, toolchain.builtins}) {
    if (!path.empty()) const SharedLibrary pinned(path);
  }
  return SharedLibrary(toolchain.compiler);
}

}  // namespace

Compiler::Compiler(const Toolchain& toolchain)
    : toolchain_(toolchain),
      prefix_(toolchain.vendor == Vendor::amd ? "hiprtc" : "nvrtc"),
      code_name_(toolchain.vendor == Vendor::amd ? "Code" : "CUBIN"),
      library_(with_companions(toolchain)) {}

BuiltProgram Compiler::compile(const CompileJob& job) const {
  return job.linked_unit.empty() ? build(job, code_name_) : build_and_link(job);
}

BuiltProgram Compiler::build_and_link(CompileJob job) const {
  const bool amd = toolchain_.vendor == Vendor::amd;
  const std::string unit_product = amd ? "Bitcode" : "LTOIR";
  if (const std::string getter = prefix_ + "Get" + unit_product; library_.find(getter) == nullptr) {
    return {.log = fmt::format("error: {}the compiler cannot build a unit for linking: it lacks {}",
                               skip_marker, getter)};
  }
  CompileJob other = job;
  other.source = job.linked_unit;
  other.options.emplace_back(amd ? "-fgpu-rdc" : "-dlto");
  BuiltProgram unit = build(other, unit_product);
  if (!unit.built) return unit;

  if (amd) {
    // hipRTC's own linker asks a GPU for its architecture, so clang does the linking.
    const TemporaryFolder folder;
    const std::filesystem::path bitcode = folder.path() / "unit.bc";
    write_file_atomically(bitcode, unit.code_object, Durability::cache);
    job.options.insert(job.options.end(), {"-Xclang", "-mlink-bitcode-file", "-Xclang", bitcode});
    return build(job, code_name_);
  }
  job.options = other.options;
  BuiltProgram main = build(job, unit_product);
  if (!main.built) return main;
  return link_for_nvidia(toolchain_, job.options, {main.code_object, unit.code_object});
}

BuiltProgram Compiler::build(const CompileJob& job, const std::string& product) const {
  using Strings = const char* const*;
  std::vector<const char*> texts;
  std::vector<const char*> names;
  std::vector<const char*> options;
  for (const NamedHeader& header : job.headers) {
    texts.push_back(header.text.empty() ? "\n"
                                        : header.text.c_str());  // hipRTC refuses an empty one.
    names.push_back(header.name.c_str());
  }
  options.reserve(job.options.size());
  for (const std::string& option : job.options) options.push_back(option.c_str());

  void* program = nullptr;
  int status = entry<int(void**, const char*, const char*, int, Strings, Strings)>("CreateProgram")(
      &program, job.source.c_str(), source_name, static_cast<int>(names.size()), texts.data(),
      names.data());
  if (status != 0)
    throw std::runtime_error(fmt::format("{}CreateProgram gave {}", prefix_, status));
  status = entry<int(void*, int, Strings)>("CompileProgram")(
      program, static_cast<int>(options.size()), options.data());

  BuiltProgram outcome{.built = status == 0, .log = fetch(program, "ProgramLog")};
  std::erase(outcome.log, '\0');
  // Some releases of comgr go on after an error of the driver's, such as a missing device library.
  if (("\n" + outcome.log).find("\nerror: ") != std::string::npos) outcome.built = false;
  if (outcome.built) outcome.code_object = fetch(program, product);
  entry<int(void**)>("DestroyProgram")(&program);
  if (status != 0 && status != compilation_failed && status != invalid_option) {
    throw std::runtime_error(
        fmt::format("{}CompileProgram gave {}: {}", prefix_, status, outcome.log));
  }
  return outcome;
}

std::string Compiler::fetch(void* program, const std::string& what) const {
  std::size_t size = 0;
  if (entry<int(void*, std::size_t*)>("Get" + what + "Size")(program, &size) != 0 || size == 0) {
    return {};
  }
  std::string bytes(size, '\0');
  if (entry<int(void*, char*)>("Get" + what)(program, bytes.data()) != 0) {
    throw std::runtime_error(fmt::format("{}Get{} failed", prefix_, what));
  }
  return bytes;
}

}  // namespace hipconform
