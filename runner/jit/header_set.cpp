#include "runner/jit/header_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/errors.hpp"
#include "base/sha256.hpp"
#include "embedded/reference_headers.hpp"
#include "runner/jit/header_overlay.hpp"
#include "runner/jit/identify.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_files = 500;

// Makes `text` stand where hipRTC's built-in header would.
void replace_built_in(HeaderSet& set, Replacement replacement, const std::string& text) {
  const bool by_option = replacement == Replacement::by_option;
  const std::string name(by_option ? "hip_conform_runtime.h" : built_in_header_name);
  if (by_option) {
    set.options = no_headers().options;
    set.options.insert(set.options.end(), {"-D__HIPCC_RTC__", "-include", name});
  }
  set.files.push_back({name, "#define HC_BUILT_IN_REPLACED\n" + text});
  set.prefix =
      "#ifndef HC_BUILT_IN_REPLACED\n"
      "#error \"this hipRTC kept its built-in header, so --headers would have no effect\"\n"
      "#endif\n";
}

HeaderSet reference_set(Replacement replacement, std::map<std::string, std::string> files,
                        std::vector<HeaderIdentity> identities) {
  for (const EmbeddedFile& file : reference_headers()) {
    if (!files.emplace(file.name, file.text).second) continue;
    identities.push_back({std::string(file.name), "reference", sha256(file.text)});
  }
  HeaderSet set{.identities = std::move(identities)};
  replace_built_in(set, replacement, "");
  set.prefix += "#include <hip/hip_runtime.h>\n#include <hip/hip_fp16.h>\n";
  for (auto& [name, text] : files) set.files.push_back({name, std::move(text)});
  return set;
}

// Links to folders are followed. A file that was passed over would be replaced by a built-in one
// unseen, so a link that leads nowhere is refused.
std::vector<fs::directory_entry> entries_in(const fs::path& folder) {
  constexpr int max_depth = 16;
  std::vector<fs::directory_entry> entries;
  for (fs::recursive_directory_iterator entry(folder / "hip",
                                              fs::directory_options::follow_directory_symlink);
       entry != fs::end(entry); ++entry) {
    if (entry.depth() > max_depth) {
      throw InputError(fmt::format("{} is nested more than {} deep: is there a loop of links?",
                                   folder.string(), max_depth));
    }
    std::error_code error;
    if (!fs::exists(entry->path(), error))
      throw InputError(entry->path().string() + " is a link to nothing");
    entries.push_back(*entry);
  }
  return entries;
}

HeaderSet copy_of_reference_set(Replacement replacement, const fs::path& folder) {
  std::map<std::string, std::string> files;
  std::vector<HeaderIdentity> identities;
  for (const fs::directory_entry& entry : entries_in(folder)) {
    if (entry.path().extension() != ".h") continue;
    if (files.size() == max_files) {
      throw InputError(fmt::format("{} has more than {} headers", folder.string(), max_files));
    }
    const std::string name = entry.path().lexically_relative(folder).string();
    files[name] = read_header(folder, name, identities);
  }
  if (files.empty()) throw InputError(folder.string() + " has no headers in hip/");
  return reference_set(replacement, std::move(files), std::move(identities));
}

HeaderSet vendor_tree(const Toolchain& rocm, Replacement replacement, const fs::path& folder,
                      const std::vector<HeaderIdentity>& built_in) {
  if (rocm.builtins.empty()) {
    throw std::runtime_error(rocm.root.string() +
                             " has no libhiprtc-builtins, which --headers needs");
  }
  for (const char* name : {"hip/amd_detail", "hip/reference"}) {
    if (fs::is_symlink(folder / name) && !fs::exists(folder / name)) {
      throw InputError((folder / name).string() + " is a link to nothing");
    }
  }
  HeaderOverlay overlay = overlay_headers(built_in_header(rocm), folder);
  HeaderSet set{.identities = std::move(overlay.identities), .folder = folder};
  set.identities.insert(set.identities.end(), built_in.begin(), built_in.end());
  replace_built_in(set, replacement, overlay.built_in);
  for (auto& [name, text] : overlay.files) set.files.push_back({name, std::move(text)});
  return set;
}

// Every program gets those that hipRTC would have built in, and that need no check to include them.
HeaderSet headers_on_disk(const Toolchain& rocm) {
  HeaderSet set{.name = "vendor", .folder = rocm.include};
  for (const char* file : {"hip/hip_runtime.h", "hip/hip_fp16.h", "hip/hip_math_constants.h"}) {
    if (!fs::exists(set.folder / file)) continue;
    offer_installed_header(set, file);
    set.implied += fmt::format("#include <{}>\n", file);
  }
  return set;
}

fs::path folder_named(const std::string& choice) {
  std::error_code error;
  const fs::path folder = fs::canonical(choice, error);
  if (error) {
    throw InputError(fmt::format("--headers takes vendor, reference or a folder; {}: {}", choice,
                                 error.message()));
  }
  if (fs::is_directory(folder / "hip", error)) return folder;
  std::string advice = "give the folder that holds hip/";
  if (folder.filename() == "hip") advice += ", which is " + folder.parent_path().string();
  if (fs::is_directory(folder / "include/hip", error)) {
    advice += ", which is " + (folder / "include").string();
  }
  throw InputError(fmt::format("--headers {} has no hip/ in it: {}", choice, advice));
}

}  // namespace

HeaderSet no_headers() { return {.options = {"--hiprtc-no-builtin-header", "-nogpuinc"}}; }

HeaderSet select_headers(const std::string& choice, const Toolchain& toolchain,
                         const std::vector<HeaderIdentity>& built_in, Replacement replacement) {
  if (toolchain.vendor == Vendor::amd && !toolchain.offline_compiler.empty())
    return headers_on_disk(toolchain);
  if (choice == "vendor") {
    HeaderSet set{.name = choice, .identities = built_in, .folder = toolchain.include};
    if (toolchain.vendor == Vendor::nvidia) set.options = {"-I" + toolchain.include.string()};
    return set;
  }
  if (toolchain.vendor == Vendor::nvidia) {
    throw InputError("--headers " + choice + " is for AMD targets; on NVIDIA, CUDA's are tested");
  }

  HeaderSet set;
  if (choice == "reference") {
    set = reference_set(replacement, {}, {});
    set.name = choice;
  } else {
    const fs::path folder = folder_named(choice);
    set = fs::is_directory(folder / "hip/reference")
              ? copy_of_reference_set(replacement, folder)
              : vendor_tree(toolchain, replacement, folder, built_in);
    // As given, so that expectations hold in any checkout; but never taken for one of the words.
    set.name = (fs::path(choice) / "").lexically_normal().parent_path().string();
    if (set.name.empty() || set.name == "vendor" || set.name == "reference")
      set.name = "./" + set.name;
  }
  std::ranges::sort(set.identities, {}, &HeaderIdentity::name);
  return set;
}

void offer_installed_header(HeaderSet& set, const std::string& file) {
  if (set.folder.empty() || file.empty() || !fs::exists(fs::symlink_status(set.folder / file)))
    return;
  read_header(set.folder, file, set.identities);
}

}  // namespace hipconform
