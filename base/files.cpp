#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <atomic>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <optional>

#include "base/descriptor.hpp"
#include "base/errors.hpp"
#include "base/host.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(std::string_view action, const fs::path& path, int error) {
  const std::string message =
      fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(error));
  // These are no mistake of the user's.
  if (error == ENOSPC || error == EDQUOT || error == EIO) throw std::runtime_error(message);
  throw InputError(message);
}

// Such a name may stand for a log that the shell has opened, and that others write to as well.
std::optional<int> descriptor_named(const fs::path& path) {
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  if (path.parent_path() != "/dev/fd" && path.parent_path() != "/proc/self/fd") return std::nullopt;
  const std::string name = path.filename();
  int number = -1;
  std::from_chars(name.data(), name.data() + name.size(), number);
  return number;
}

// The file that a write to `path` lands in, so that a symbolic link stays a link.
fs::path resolved(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::weakly_canonical(path, error);
  // That stops at a link whose file is not there.
  if (!error && fs::is_symlink(target))
    target = target.parent_path() / fs::read_symlink(target, error);
  return error ? path : target;
}

fs::path stale_name(const fs::path& path) { return resolved(path).string() + ".stale"; }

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

constexpr std::string_view temporary_prefix = "hip-conform-";

fs::path temporary_root() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

// Not open if another process holds the lock.
Descriptor locked_folder(const fs::path& path) {
  Descriptor folder(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (!folder.is_open() || ::flock(folder.number(), LOCK_EX | LOCK_NB) != 0) return Descriptor();
  return folder;
}

// Says that the folder's owner holds its lock. Another host may not see that lock.
fs::path lock_marker(const fs::path& folder) { return folder / (".locked-on-" + host_name()); }

}  // namespace

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  return descriptor_named(path) || fs::is_character_file(status) || fs::is_fifo(status);
}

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
    const std::optional<int> open = descriptor_named(path);
    const Descriptor stream(open ? ::dup(*open) : ::open(path.c_str(), O_WRONLY | O_CLOEXEC));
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
  if (const auto open = descriptor_named(path); open && ::fcntl(*open, F_GETFD) < 0)
    refuse("write", path, errno);
  if (!is_stream(path)) const Draft trial(resolved(path));
}

void claim_output(const fs::path& path) {
  require_writable(path);
  std::error_code ignored;
  if (is_stream(path) || !fs::is_regular_file(path, ignored)) return;
  fs::rename(resolved(path), stale_name(path), ignored);
}

void remove_set_aside(const fs::path& path) {
  std::error_code ignored;
  if (!path.empty() && !is_stream(path)) fs::remove(stale_name(path), ignored);
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = fmt::format("{}/{}XXXXXX", temporary_root().string(), temporary_prefix);
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error(fmt::format("cannot make a temporary folder in {}: {} (set TMPDIR)",
                                         fs::path(pattern).parent_path().string(),
                                         std::strerror(errno)));
  }
  path_ = fs::absolute(pattern);
  lock_ = locked_folder(path_);
  std::error_code ignored;
  if (lock_.is_open()) fs::create_directory(lock_marker(path_), ignored);
}

fs::path TemporaryFolder::path_without_separators() const {
  if (path_.native().find_first_of(":;") == std::string::npos) return path_;
  return fmt::format("/proc/{}/fd/{}", ::getpid(), lock_.number());
}

void TemporaryFolder::remove_abandoned() {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(temporary_root(), ignored)) {
    const fs::path& path = entry.path();
    if (!path.filename().native().starts_with(temporary_prefix) ||
        !fs::exists(lock_marker(path), ignored))
      continue;
    const Descriptor lock = locked_folder(path);
    struct stat facts{};
    if (lock.is_open() && ::fstat(lock.number(), &facts) == 0 && facts.st_uid == ::geteuid())
      fs::remove_all(path, ignored);
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::vector<fs::path> files_in_make_rule(const fs::path& rule, const fs::path& left_out) {
  const std::string text = read_file(rule, 1 << 24);
  const std::string folder = fs::canonical(left_out) / "";
  std::vector<fs::path> files;
  std::string name;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view next = std::string_view(text).substr(at, 2);
    if (next == "\\ " || next == "\\#" || next == "$$") {
      name += text[++at];
    } else if (text[at] != ' ' && text[at] != '\n') {
      name += text[at];
    } else {
      std::error_code not_a_file;
      const fs::path file = fs::canonical(std::exchange(name, ""), not_a_file);
      if (!not_a_file && !file.native().starts_with(folder)) files.push_back(file);
    }
  }
  return files;
}

}  // namespace hipconform
