#pragma once

#include <filesystem>
#include <vector>

namespace hipconform {

// Finds out which files a compiler in this process reads, and which libraries it loads, from the
// recorder's making on. Neither hipRTC nor NVRTC tells, so the executable defines the C library's
// functions that open a file, and the compiler's calls come to those. Only one may live at a time.
class FileRecorder {
 public:
  FileRecorder();
  ~FileRecorder();
  FileRecorder(const FileRecorder&) = delete;
  FileRecorder& operator=(const FileRecorder&) = delete;

  // Leaves out temporary files, and those that only describe the system.
  std::vector<std::filesystem::path> files() const;

 private:
  std::vector<std::filesystem::path> earlier_libraries_;
};

}  // namespace hipconform
