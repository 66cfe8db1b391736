#include "runner/jit/compile_config.hpp"

#include <algorithm>

#include "base/sha256.hpp"
#include "embedded/prelude_files.hpp"
#include "suites/api/headers.hpp"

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

// hipRTC has some of HIP's headers built in, and no files of their names. CUDA has other names. A
// check's own #include lines bring in what these stand for.
void add_stand_ins(std::vector<NamedHeader>& files, Vendor vendor) {
  std::vector<const Header*> headers{&header::hip_runtime, &header::hip_fp16,
                                     &header::hip_math_constants};
  for (const Header* header : header::installed) {
    if (vendor == Vendor::nvidia || header->built_in) headers.push_back(header);
  }
  for (const Header* header : headers) {
    std::string name = "hip/" + std::string(header->stem) + ".h";
    if (std::ranges::count(files, name, &NamedHeader::name) == 0)
      files.push_back({std::move(name), ""});
  }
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
  if (first.has_users_code && headers.implied.empty()) add_stand_ins(job.headers, arch.vendor);
  job.source = headers.implied;
  if (!first.bare) {
    job.source += headers.prefix + "\n" + first.includes;
    job.source += embedded_text(prelude_files(), prelude);
    if (arch.vendor == Vendor::nvidia)
      job.source += embedded_text(prelude_files(), "prelude/nvidia_names.hip");
  }
  if (!first.linked_unit.empty()) job.linked_unit = job.source + first.linked_unit;
  job.source += first.common;
  for (const Program* program : programs) job.source += "\n" + program->own;
  return job;
}

bool CompileConfig::covers(const std::string& path, const std::string& sha256) const {
  const auto has = [&](const FileDigests& digests, const std::string& key) {
    return digests.contains(key) && digests.at(key) == sha256;
  };
  return has(files, path) || has(libraries, std::filesystem::path(path).filename());
}

std::optional<std::string> CompileConfig::cache_key(const CompileJob& job) const {
  if (fingerprint.empty()) return std::nullopt;
  Sha256 hash;
  hash.add_field(fingerprint).add_field(job.source).add_field(job.linked_unit);
  for (const std::string& option : job.options) hash.add_field(option);
  for (const NamedHeader& header : job.headers) hash.add_field(header.name).add_field(header.text);
  return "code object " + hash.finish();
}

}  // namespace hipconform
