#include "runner/supervisor/code_object_store.hpp"

#include <fmt/core.h>

#include "base/errors.hpp"

namespace hipconform {

std::filesystem::path CodeObjectStore::add(std::string_view code_object) {
  std::filesystem::path path = folder_.path() / fmt::format("{}.code", count_++);
  try {
    write_file_atomically(path, code_object, Durability::cache);
  } catch (const InputError& error) {
    throw std::runtime_error(error.what());  // The user named no such file.
  }
  return path;
}

}  // namespace hipconform
