#pragma once

#include <filesystem>
#include <string_view>

#include "base/files.hpp"

namespace hipconform {

// Keeps a run's code objects in files, from which a worker loads them.
class CodeObjectStore {
 public:
  std::filesystem::path add(std::string_view code_object);

 private:
  TemporaryFolder folder_;
  unsigned count_ = 0;
};

}  // namespace hipconform
