#include "reports/io/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <cstring>

#include "reports/io/descriptor.hpp"
#include "reports/io/errors.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(std::string_view action, const fs::path& path, int error) {
  throw InputError(fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(error)));
}

// A device or pipe, such as /dev/null, must be written in place: renaming would replace it.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  return fs::is_character_file(status) || fs::is_fifo(status);
}

// The file that a write to `path` lands in, so that a symbolic link stays a link.
fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path, error);
  return error ? path : target;
}

// A new file beside its destination, removed unless it was renamed onto it.
class Draft {
 public:
  explicit Draft(const fs::path& destination) {
    static std::atomic<unsigned> serial;
    std::error_code ignored;
    if (!destination.has_filename() || fs::is_directory(destination, ignored)) {
      refuse("write", destination, EISDIR);
    }
    path_ = fmt::format("{}.{}-{}.part", destination.string(), ::getpid(), serial++);
    ::unlink(path_.c_str());
    file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_.is_open()) refuse("write", destination, errno);
  }
  ~Draft() { ::unlink(path_.c_str()); }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  const Descriptor& file() const { return file_; }
  const std::string& path() const { return path_; }

 private:
  std::string path_;
  Descriptor file_;
};

}  // namespace

std::string read_file(const fs::path& path, std::uint64_t max_bytes) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) refuse("read", path, errno);
  std::error_code unknown_size;
  const std::uint64_t size = fs::file_size(path, unknown_size);
  bool too_large = !unknown_size && size > max_bytes;

  std::string content;
  if (!unknown_size && !too_large) content.reserve(size);
  std::array<char, 65536> chunk;
  while (!too_large) {
    const ssize_t count = ::read(file.number(), chunk.data(), chunk.size());
    if (count == 0) return content;
    if (count < 0 && errno != EINTR) refuse("read", path, errno);
    if (count > 0) content.append(chunk.data(), static_cast<std::size_t>(count));
    too_large = content.size() > max_bytes;
  }
  throw InputError(
      fmt::format("{} is larger than the limit of {} bytes", path.string(), max_bytes));
}

void write_file_atomically(const fs::path& path, std::string_view content, Durability durability) {
  if (is_stream(path)) {
    const Descriptor stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!stream.is_open() || !stream.write_all(content)) refuse("write", path, errno);
    return;
  }
  const fs::path destination = resolved(path);
  const Draft draft(destination);
  if (!draft.file().write_all(content) ||
      (durability == Durability::durable && ::fsync(draft.file().number()) != 0) ||
      ::rename(draft.path().c_str(), destination.c_str()) != 0) {
    refuse("write", path, errno);
  }
}

void require_writable(const fs::path& path) {
  if (::access(path.c_str(), W_OK) != 0 && errno != ENOENT) refuse("write", path, errno);
  if (!is_stream(path)) const Draft trial(resolved(path));
}

TemporaryFolder::TemporaryFolder() {
  const char* parent = std::getenv("TMPDIR");
  std::string pattern = fmt::format("{}/hip-conform-XXXXXX", parent && *parent ? parent : "/tmp");
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error(fmt::format("cannot make a temporary folder in {}: {} (set TMPDIR)",
                                         fs::path(pattern).parent_path().string(),
                                         std::strerror(errno)));
  }
  path_ = fs::absolute(pattern);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace hipconform
