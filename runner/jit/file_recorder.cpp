#include "runner/jit/file_recorder.hpp"

#include <dlfcn.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <mutex>
#include <set>

#include "base/host.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

constinit std::atomic<bool> recording = false;
constinit std::mutex record_mutex;

std::set<std::string>& record() {
  static std::set<std::string> paths;
  return paths;
}

void note_read(int folder, const char* path) {
  if (!recording) return;
  const std::scoped_lock lock(record_mutex);
  const bool from_folder = folder != AT_FDCWD && path[0] != '/';
  std::error_code ignored;
  record().insert(from_folder
                      ? fs::read_symlink("/proc/self/fd/" + std::to_string(folder), ignored) / path
                      : path);
}

// Every variant of open() comes down to this one.
int open_and_note(int folder, const char* path, int flags, mode_t mode) {
  static const auto real =
      reinterpret_cast<int (*)(int, const char*, int, ...)>(::dlsym(RTLD_NEXT, "openat"));
  const int file = real(folder, path, flags, mode);
  if (file >= 0 && (flags & O_ACCMODE) == O_RDONLY) note_read(folder, path);
  return file;
}

mode_t mode_among(std::va_list arguments, int flags) {
  const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  return creates ? va_arg(arguments, mode_t) : 0;
}

// A compiler's driver reads these to learn the distribution and the processor that it runs on.
bool describes_system(const fs::path& file) {
  constexpr std::array folders{"/proc/", "/sys/", "/dev/", "/usr/share/zoneinfo/"};
  return std::ranges::any_of(
             folders, [&](const char* folder) { return file.native().starts_with(folder); }) ||
         file.native().ends_with("-release") || file == "/etc/debian_version";
}

}  // namespace

// The C library's headers declare these in their own way, so they get their names from labels.
// NOLINTBEGIN(misc-use-internal-linkage,cert-dcl50-cpp,modernize-avoid-variadic-functions)
int recorded_open(const char* path, int flags, ...) __asm__("open");
int recorded_openat(int folder, const char* path, int flags, ...) __asm__("openat");
int recorded_checked_open(const char* path, int flags) __asm__("__open_2");
std::FILE* recorded_fopen(const char* path, const char* mode) __asm__("fopen");
[[gnu::alias("open")]] int recorded_open64(const char* path, int flags, ...) __asm__("open64");
[[gnu::alias("openat")]] int recorded_openat64(int folder, const char* path, int flags,
                                               ...) __asm__("openat64");
[[gnu::alias("__open_2")]] int recorded_checked_open64(const char* path,
                                                       int flags) __asm__("__open64_2");
[[gnu::alias("fopen")]] std::FILE* recorded_fopen64(const char* path,
                                                    const char* mode) __asm__("fopen64");

int recorded_open(const char* path, int flags, ...) {
  std::va_list arguments;
  va_start(arguments, flags);
  const mode_t mode = mode_among(arguments, flags);
  va_end(arguments);
  return open_and_note(AT_FDCWD, path, flags, mode);
}

int recorded_openat(int folder, const char* path, int flags, ...) {
  std::va_list arguments;
  va_start(arguments, flags);
  const mode_t mode = mode_among(arguments, flags);
  va_end(arguments);
  return open_and_note(folder, path, flags, mode);
}

int recorded_checked_open(const char* path, int flags) {
  return open_and_note(AT_FDCWD, path, flags, 0);
}

std::FILE* recorded_fopen(const char* path, const char* mode) {
  static const auto real = reinterpret_cast<decltype(&recorded_fopen)>(::dlsym(RTLD_NEXT, "fopen"));
  std::FILE* file = real(path, mode);
  if (file != nullptr && mode[0] == 'r') note_read(AT_FDCWD, path);
  return file;
}
// NOLINTEND(misc-use-internal-linkage,cert-dcl50-cpp,modernize-avoid-variadic-functions)

FileRecorder::FileRecorder() : earlier_libraries_(loaded_libraries()) {
  const std::scoped_lock lock(record_mutex);
  record().clear();
  recording = true;
}

FileRecorder::~FileRecorder() { recording = false; }

std::vector<fs::path> FileRecorder::files() const {
  std::vector<fs::path> opened = loaded_libraries();
  std::erase_if(opened, [&](const fs::path& library) {
    return std::ranges::count(earlier_libraries_, library) > 0;
  });
  {
    const std::scoped_lock lock(record_mutex);
    opened.insert(opened.end(), record().begin(), record().end());
  }
  // A worker has a temporary folder that only its run uses.
  const std::string temporary = fs::absolute(fs::temp_directory_path() / "").lexically_normal();
  std::vector<fs::path> files;
  for (const fs::path& path : opened) {
    std::error_code ignored;
    fs::path file = fs::absolute(path);
    if (!fs::is_regular_file(file, ignored) || describes_system(file) ||
        file.lexically_normal().native().starts_with(temporary)) {
      continue;
    }
    // Links stay as they are, so that one which is pointed elsewhere shows as a changed file.
    if (fs::equivalent(file, file.lexically_normal(), ignored)) file = file.lexically_normal();
    files.push_back(std::move(file));
  }
  return files;
}

}  // namespace hipconform
