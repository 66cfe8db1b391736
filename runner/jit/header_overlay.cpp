// hipRTC's built-in header is a preprocessed core followed by the raw text of some two dozen files,
// each beginning with its licence. Putting an #include in the place of one of those sections keeps
// the order of declarations that the rest relies on.
#include "runner/jit/header_overlay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/sha256.hpp"
#include "base/text.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t largest_header = 16 << 20;

struct Part {
  std::string_view file;          // In hip/amd_detail.
  std::string_view marker;        // Its section is the first to have this text.
  std::string_view wrapper = {};  // The public header that includes it.
};

constexpr Part warp{"amd_warp_functions.h", "define HIP_INCLUDE_HIP_AMD_DETAIL_WARP_FUNCTIONS_H"};
constexpr Part device{"amd_device_functions.h",
                      "define HIP_INCLUDE_HIP_AMD_DETAIL_DEVICE_FUNCTIONS_H"};
constexpr Part warp_sync{"amd_warp_sync_functions.h", "__match_all_sync("};

constexpr Part groups_helper{"hip_cooperative_groups_helper.h",
                             "define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_COOPERATIVE_GROUPS_HELPER_H",
                             "hip/hip_cooperative_groups.h"};
constexpr Part groups{"amd_hip_cooperative_groups.h",
                      "define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_COOPERATIVE_GROUPS_H\n",
                      groups_helper.wrapper};

constexpr std::array<Part, 9> replaceable{{
    {"device_library_decls.h", "define HIP_INCLUDE_HIP_AMD_DETAIL_DEVICE_LIBRARY_DECLS_H"},
    {"amd_hip_math_constants.h", "define AMD_HIP_MATH_CONSTANTS_H", "hip/hip_math_constants.h"},
    warp,
    device,
    warp_sync,
    {"amd_hip_unsafe_atomics.h", "float safeAtomicAdd("},
    {"amd_hip_atomic.h", "atomicCAS_system("},
    {"hip_fp16_math_fwd.h", "__ocml_cos_2f16(__2f16"},
    {"amd_hip_fp16.h", "define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H", "hip/hip_fp16.h"},
}};

// No other section uses these. If the folder has one's wrapper, the section is left out, and the
// checks that need it include the folder's. A copy that does not build then fails only those.
constexpr std::array<Part, 4> separable{{
    {"amd_hip_bfloat16.h", "struct hip_bfloat16", "hip/hip_bfloat16.h"},
    {"amd_hip_complex.h", "make_hipFloatComplex(", "hip/hip_complex.h"},
    groups_helper,
    groups,
}};

constexpr std::string_view ldg_name = "hip/amd_detail/hip_ldg.h";

// The core holds these preprocessed, so no other copy can take their place.
constexpr std::array<std::string_view, 2> in_core{"hip/hip_runtime.h",
                                                  "hip/amd_detail/host_defines.h"};

// What older files include even under hipRTC. The built-in header has their contents already.
constexpr std::array<std::string_view, 9> already_included{
    "hip/hip_common.h",
    "hip/hip_vector_types.h",
    "hip/amd_detail/amd_hip_common.h",
    "hip/amd_detail/amd_hip_vector_types.h",
    "hip/amd_detail/hip_assert.h",
    "hip/amd_detail/host_defines.h",
    "hip/amd_detail/llvm_intrinsics.h",
    "hip/amd_detail/math_fwd.h",
    "hip/hip_version.h",
};

std::string name_of(const Part& part) { return fmt::format("hip/amd_detail/{}", part.file); }

std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char c : text) {
    const bool plain = c >= ' ' && c != '"' && c != '\\' && c != '?' && c < 0x7f;
    literal += plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
  }
  return literal + '"';
}

// Cuts before each comment that opens with a copyright line or an SPDX tag, in any style. A file's
// last line may lack its newline, so such a comment need not start a line.
std::vector<std::string> sections_of(std::string_view text) {
  std::vector<std::string> sections;
  std::size_t start = 0;
  for (std::size_t at = text.find("/*"); at != std::string_view::npos;
       at = text.find("/*", at + 2)) {
    const std::size_t first_word =
        std::min(text.find_first_not_of("* \t\r\n", at + 2), text.size());
    const std::string_view comment = text.substr(first_word);
    if (!comment.starts_with("Copyright") && !comment.starts_with("SPDX-")) continue;
    sections.emplace_back(text.substr(start, at - start));
    start = at;
  }
  sections.emplace_back(text.substr(start));
  return sections;
}

class Splicer {
 public:
  Splicer(std::string_view built_in, fs::path folder)
      : folder_(std::move(folder)),
        built_in_sha256_(sha256(built_in)),
        originals_(sections_of(built_in)),
        sections_(originals_) {}

  HeaderOverlay run() {
    for (const Part& part : replaceable) replace(part);
    replace_ldg();
    if (overlay_.files.empty()) {
      throw InputError(fmt::format(
          "{} has no header that hipRTC compiles, such as hip/amd_detail/amd_hip_fp16.h",
          folder_.string()));
    }
    suit_older_layouts();
    for (const Part& part : separable) separate(part);
    for (const std::string_view name : in_core) fall_back(std::string(name));
    for (const std::string_view name : already_included) overlay_.files.emplace(name, "\n");
    for (const Part& part : replaceable) overlay_.files.emplace(name_of(part), "\n");

    // The vendor's amd_hip_common.h defines this, and older files are empty without it.
    overlay_.built_in = "#define __HIP_CLANG_ONLY__ 1\n";
    for (const std::string& section : sections_) overlay_.built_in += section;
    return std::move(overlay_);
  }

 private:
  // 0, the core, if there is none.
  std::size_t section_with(std::string_view marker) const {
    const auto found =
        std::find_if(originals_.begin() + 1, originals_.end(),
                     [&](const std::string& text) { return contains(text, marker); });
    return found == originals_.end() ? 0 : found - originals_.begin();
  }

  bool offers(std::string_view name) const {
    return fs::exists(fs::symlink_status(folder_ / name));
  }

  std::string take(const std::string& name) {
    overlay_.files[name] = read_header(folder_, name, overlay_.identities);
    return fmt::format("#include <{}>\n", name);
  }

  void fall_back(std::string name) {
    overlay_.identities.push_back({std::move(name), "built-in", built_in_sha256_});
  }

  void replace(const Part& part) {
    const std::string name = name_of(part);
    const bool wrapped = !part.wrapper.empty() && offers(part.wrapper);
    if (!wrapped && !offers(name)) {
      fall_back(name);
      return;
    }
    const std::size_t index = section_with(part.marker);
    if (index == 0) {
      throw InputError(
          fmt::format("this hipRTC's built-in header has no section that {} from {} could replace",
                      part.file, folder_.string()));
    }
    if (wrapped) {
      const std::string wrapper(part.wrapper);
      sections_[index] = take(wrapper);
      if (!contains(overlay_.files[wrapper], part.file)) return;
    }
    if (!offers(name)) {
      overlay_.files[name] = originals_[index];
      fall_back(name);
      return;
    }
    const std::string include = take(name);
    if (!wrapped) sections_[index] = include;
  }

  void separate(const Part& part) {
    if (offers(part.wrapper)) leave_out(part.marker);
  }

  // Its functions are in the core, where they can only be renamed out of the way.
  void replace_ldg() {
    if (!offers(ldg_name)) {
      fall_back(std::string(ldg_name));
      return;
    }
    sections_[0] = fmt::format("#define __ldg __built_in_ldg\n{}\n#undef __ldg\n{}", sections_[0],
                               take(std::string(ldg_name)));
  }

  // True if the folder's copy of `part` lacks text that the built-in one has.
  bool lacks(const Part& part, std::string_view text) const {
    const auto file = overlay_.files.find(name_of(part));
    return file != overlay_.files.end() && !contains(file->second, text) &&
           contains(originals_[section_with(part.marker)], text);
  }

  void leave_out(std::string_view marker) {
    if (const std::size_t index = section_with(marker); index != 0) sections_[index].clear();
  }

  // Before ROCm 6.2 some declarations lay in other files, and the _sync functions did not exist.
  void suit_older_layouts() {
    if (lacks(warp, "int __lane_id")) {
      std::swap(sections_[section_with(warp.marker)], sections_[section_with(device.marker)]);
    }
    if (lacks(warp, "__activemask") && !offers(name_of(warp_sync))) {
      leave_out(warp_sync.marker);
      leave_out(groups_helper.marker);
      leave_out(groups.marker);
      std::erase_if(overlay_.identities,
                    [](const HeaderIdentity& header) { return header.name == name_of(warp_sync); });
    }
    const auto functions = overlay_.files.find(name_of(device));
    if (functions != overlay_.files.end() && contains(functions->second, "void __assert_fail") &&
        section_with("void __assert_fail") != section_with(device.marker)) {
      leave_out("void __assert_fail");
    }
  }

  fs::path folder_;
  std::string built_in_sha256_;
  std::vector<std::string> originals_;
  std::vector<std::string> sections_;
  HeaderOverlay overlay_;
};

}  // namespace

std::string read_header(const fs::path& folder, const std::string& name,
                        std::vector<HeaderIdentity>& identities) {
  const fs::path path = folder / name;
  const std::string bytes = read_file(path, largest_header);
  if (bytes.empty()) throw InputError(path.string() + " is empty");
  if (bytes.find('\0') != std::string::npos) throw InputError(path.string() + " is not text");
  identities.push_back({name, path.string(), sha256(bytes)});

  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  return fmt::format("#line 1 {}\n{}", c_string(path.string()),
                     bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
}

HeaderOverlay overlay_headers(std::string_view built_in, const fs::path& folder) {
  return Splicer(built_in, folder).run();
}

}  // namespace hipconform
