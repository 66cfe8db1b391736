#include "runner/jit/compile_config.hpp"

#include <algorithm>
#include <array>

#include "base/sha256.hpp"
#include "embedded/prelude_files.hpp"

namespace hipconform {

namespace {

bool names_standard(const std::string& option) {
  return option.starts_with("-std=") || option.starts_with("--std=");
}

// NVRTC refuses a second -std, so a later one replaces an earlier.
void append(std::vector<std::string>& options, const std::vector<std::string>& more) {
  if (std::ranges::any_of(more, names_standard)) std::erase_if(options, names_standard);
  options.insert(options.end(), more.begin(), more.end());
}

bool reads_no_file(const std::string& option) {
  constexpr std::array harmless{
      "-O",     "-D",       "-U",    "-std=",           "-ffp-",  "-ffast-math", "-fno-",
      "-fgpu-", "-mcumode", "-mno-", "-mwavefrontsize", "--fmad", "--ftz",       "--prec-"};
  return std::ranges::any_of(harmless,
                             [&](const char* start) { return option.starts_with(start); });
}

}  // namespace

std::vector<std::string> CompileConfig::options() const {
  std::vector<std::string> all{
      (arch.vendor == Vendor::amd ? "--offload-arch=" : "--gpu-architecture=") + arch.name(),
      "-std=c++17"};
  // A generic target needs this, and it is not the default before LLVM 20.
  if (arch.processor.ends_with("-generic")) all.emplace_back("-mcode-object-version=6");
  append(all, headers.options);
  append(all, user_options);
  return all;
}

CompileJob CompileConfig::job(std::span<const Program* const> programs) const {
  CompileJob job{.options = options(), .headers = headers.files};
  const Program& first = *programs.front();
  append(job.options, first.options);
  const char* prelude = arch.vendor == Vendor::amd ? "prelude/amd.hip" : "prelude/nvidia.hip";
  if (!first.bare) {
    job.source = headers.prefix + "\n" + first.includes;
    job.source += embedded_text(prelude_files(), prelude);
  }
  if (!first.linked_unit.empty()) job.linked_unit = job.source + first.linked_unit;
  job.source += first.common;
  for (const Program* program : programs) job.source += "\n" + program->own;
  return job;
}

std::optional<std::string> CompileConfig::cache_key(const CompileJob& job) const {
  if (compiler_identity.empty() || !std::ranges::all_of(user_options, reads_no_file)) {
    return std::nullopt;
  }
  Sha256 hash;
  hash.add_field(compiler_identity).add_field(job.source).add_field(job.linked_unit);
  for (const std::string& option : job.options) hash.add_field(option);
  for (const NamedHeader& header : job.headers) hash.add_field(header.name).add_field(header.text);
  for (const HeaderIdentity& header : headers.identities) hash.add_field(header.sha256);
  return "code object " + hash.finish();
}

}  // namespace hipconform
