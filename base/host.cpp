#include "base/host.hpp"

#include <fmt/core.h>
#include <link.h>
#include <sched.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <span>
#include <thread>

#include "base/sha256.hpp"

namespace hipconform {
namespace {

std::string build_id_in(const unsigned char* notes, std::size_t size) {
  const auto padded = [](std::size_t bytes) { return (bytes + 3) & ~std::size_t{3}; };
  for (std::size_t at = 0; at + sizeof(Elf64_Nhdr) <= size;) {
    Elf64_Nhdr note;
    std::memcpy(&note, notes + at, sizeof note);
    at += sizeof note + padded(note.n_namesz);
    if (note.n_type == NT_GNU_BUILD_ID) {
      std::string hex;
      for (const auto byte : std::span(notes + at, note.n_descsz))
        hex += fmt::format("{:02x}", byte);
      return hex;
    }
    at += padded(note.n_descsz);
  }
  return {};
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

unsigned usable_cores() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1U, std::thread::hardware_concurrency());
}

std::string host_name() { return system_file_line("/proc/sys/kernel/hostname"); }

std::string cpu_name() { return system_file_line("/proc/cpuinfo", "model name\t: "); }

std::string system_file_line(const std::filesystem::path& path, std::string_view prefix) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(prefix)) return line.substr(prefix.size());
  }
  return {};
}

bool has_device_file_open(const std::filesystem::path& file) {
  const auto device_of = [](const std::filesystem::path& path) -> std::optional<dev_t> {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0 || !S_ISCHR(status.st_mode)) return std::nullopt;
    return status.st_rdev;
  };
  const std::optional<dev_t> wanted = device_of(file);
  // A container may mask a device with /dev/null, which every worker has open.
  if (!wanted || wanted == device_of("/dev/null")) return false;
  return std::ranges::any_of(std::filesystem::directory_iterator("/proc/self/fd"),
                             [&](const auto& entry) { return device_of(entry.path()) == wanted; });
}

std::filesystem::path executable_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string build_id() {
  std::string id;
  ::dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* found) {
        auto& text = *static_cast<std::string*>(found);
        for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
          if (segment.p_type != PT_NOTE || !text.empty()) continue;
          // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
          text = build_id_in(reinterpret_cast<unsigned char*>(object->dlpi_addr + segment.p_vaddr),
                             segment.p_memsz);
        }
        return 1;  // The executable comes first.
      },
      &id);
  return id.empty() ? sha256_of_file("/proc/self/exe") : id;
}

std::vector<std::filesystem::path> loaded_libraries() {
  std::vector<std::filesystem::path> paths;
  ::dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* found) {
        if (std::strchr(object->dlpi_name, '/') != nullptr) {
          static_cast<decltype(paths)*>(found)->emplace_back(object->dlpi_name);
        }
        return 0;
      },
      &paths);
  return paths;
}

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%TZ", ::gmtime_r(&now, &parts));
  return text.data();
}

}  // namespace hipconform
