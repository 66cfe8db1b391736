#include "runner/amdgpu/symbolizer.hpp"

#include <regex>
#include <stdexcept>

#include "base/text.hpp"

namespace hipconform {
namespace {

using Handle = std::uint64_t;
using SymbolPrinter = void (*)(const char* text, void* user);

constexpr int executable_data = 8;

}  // namespace

Symbolizer::Symbolizer(const std::filesystem::path& comgr, std::string_view code_object)
    : comgr_(comgr),
      destroy_info_(comgr_.require<int(Handle)>("amd_comgr_destroy_symbolizer_info")),
      release_data_(comgr_.require<int(Handle)>("amd_comgr_release_data")) {
  const SymbolPrinter keep = [](const char* text, void* user) {
    *static_cast<std::string*>(user) = text;
  };
  if (comgr_.require<int(int, Handle*)>("amd_comgr_create_data")(executable_data, &data_) != 0 ||
      comgr_.require<int(Handle, std::size_t, const char*)>("amd_comgr_set_data")(
          data_, code_object.size(), code_object.data()) != 0 ||
      comgr_.require<int(Handle, SymbolPrinter, Handle*)>("amd_comgr_create_symbolizer_info")(
          data_, keep, &info_) != 0) {
    throw std::runtime_error("comgr cannot read the code object's line tables");
  }
}

Symbolizer::~Symbolizer() {
  destroy_info_(info_);
  release_data_(data_);
}

std::vector<SourceLine> Symbolizer::lines_at(std::uint64_t address) const {
  std::string text;
  comgr_.require<int(Handle, std::uint64_t, bool, void*)>("amd_comgr_symbolize")(info_, address,
                                                                                 true, &text);
  // comgr gives the innermost function first.
  static const std::regex frame(R"((?: \(inlined by\) )?(.*) at (.*):(\d+):\d+)");
  std::vector<SourceLine> lines;
  for (const std::string_view line : split(text, "\n")) {
    std::match_results<std::string_view::const_iterator> parts;
    if (std::regex_match(line.begin(), line.end(), parts, frame))
      lines.insert(lines.begin(),
                   {parts[1], parts[2], static_cast<unsigned>(std::stoul(parts[3]))});
  }
  return lines;
}

}  // namespace hipconform
