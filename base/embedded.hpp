#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hipconform {

// A text file that the build compiled in: see cmake/Embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

inline std::string_view embedded_text(std::span<const EmbeddedFile> files, std::string_view name) {
  for (const EmbeddedFile& file : files) {
    if (file.name == name) return file.text;
  }
  throw std::logic_error("the build embedded no file named " + std::string(name));
}

}  // namespace hipconform
