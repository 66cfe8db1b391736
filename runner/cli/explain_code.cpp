#include "runner/cli/explain_code.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/model/describe.hpp"
#include "reports/render/known_issues.hpp"
#include "runner/cli/suggested_arguments.hpp"
#include "runner/repro/repro.hpp"
#include "runner/supervisor/listing.hpp"
#include "runner/toolchain/arch.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_instructions = 48;
constexpr std::size_t max_source_lines = 8;

// The line of the function that the check's own code calls. Null if the instruction is the check's.
const SourceLine* header_line_of(const ListedInstruction& instruction) {
  const auto found = std::ranges::find_if(instruction.lines, [](const SourceLine& line) {
    return fs::path(line.file).filename() != source_name && line.number != 0;
  });
  if (found == instruction.lines.end()) return nullptr;
  // The program finds its operands with threadIdx.x, and moves them with memcpy.
  return found->function == "memcpy" || found->function.ends_with("get_x") ? nullptr : &*found;
}

std::string line_text(const SourceLine& line, const KernelListing& listing) {
  const bool is_built_in = fs::path(line.file).filename() == built_in_header_name;
  std::error_code ignored;
  const bool is_on_disk = !is_built_in && fs::is_regular_file(line.file, ignored);
  const std::string file = is_on_disk ? read_file(line.file, std::uint64_t{16} << 20) : "";
  const std::vector<std::string_view> lines =
      split(is_built_in ? listing.built_in_header : file, "\n");
  std::string_view code = line.number <= lines.size() ? lines[line.number - 1] : "";
  code.remove_prefix(std::min(code.find_first_not_of(" \t"), code.size()));
  return fmt::format("  {}:{}{}, in {}\n{}",
                     clipped(is_on_disk ? fs::canonical(line.file).string()
                                        : fs::path(line.file).filename().string()),
                     line.number, is_built_in ? " (built into hipRTC)" : "",
                     clipped(line.function, 60),
                     code.empty() ? "" : "      " + clipped(code, 160) + "\n");
}

std::string source_text(const KernelListing& listing) {
  std::vector<SourceLine> lines;
  for (const ListedInstruction& instruction : listing.instructions) {
    const SourceLine* line = header_line_of(instruction);
    if (line != nullptr && std::ranges::count(lines, *line) == 0) lines.push_back(*line);
  }
  std::string out;
  for (std::size_t k = 0; k < std::min(lines.size(), max_source_lines); ++k)
    out += line_text(lines[k], listing);
  return out.empty() ? out : "\nLines of the headers that the call runs\n" + out;
}

// A procedure's kernel is mostly harness, which is left out.
std::string instruction_text(const KernelListing& listing, bool is_whole_kernel) {
  const bool has_header_lines = std::ranges::any_of(listing.instructions, header_line_of);
  std::string out;
  std::size_t count = 0;
  for (const ListedInstruction& instruction : listing.instructions) {
    const bool is_of_call = header_line_of(instruction) != nullptr;
    if ((is_of_call || is_whole_kernel || !has_header_lines) && ++count <= max_instructions)
      out += fmt::format("  {} {}\n", is_of_call ? '>' : ' ', instruction.text);
  }
  if (count > max_instructions)
    out += fmt::format("    and {} more; a run with --save-temps DIR keeps all\n",
                       count - max_instructions);
  return out;
}

// They are shown and never used, since a stranger's options could make the compiler run anything.
std::string advice_on_arguments(const Report& report) {
  const Environment& environment = report.environment;
  RunRequest request;
  request.rocm = environment.toolchain.path;
  request.headers = environment.header_set;
  request.settings.options = report.settings.options;
  if (!environment.toolchain.offline_compiler.empty()) request.compiler = CompilerChoice::hipcc;
  return "\nTo build with the toolchain, the headers and the options of the report's run, add\n " +
         clipped(build_arguments(request)) + "\n";
}

std::string differences_from(const ReportedCheck& reported, const Report& ours) {
  const Environment& theirs = reported.report.environment;
  if (!reported.result || (theirs.toolchain.sha256 == ours.environment.toolchain.sha256 &&
                           theirs.headers == ours.environment.headers &&
                           reported.report.settings.options == ours.settings.options))
    return "";
  return advice_on_arguments(reported.report);
}

}  // namespace

std::string code_text(const Check& check, const ReportedCheck& reported, RunRequest request) {
  const Platform theirs = platform_of(reported.report);
  if (request.arch.empty()) request.arch = theirs.processor;
  if (parse_arch(request.arch).vendor == Vendor::nvidia) {
    return "\nFor NVIDIA's instructions, run the check with --save-temps DIR, and then nvdisasm on "
           "its .co file.\n";
  }
  request.depth = theirs.settings.depth;
  request.settings.seed = theirs.settings.seed;
  request.settings.profile = theirs.settings.profile;
  bool is_whole_kernel = !check.sweeps.empty() || check.is_generated;
  try {
    const KernelListing listing = list_kernel(request, [&](const Platform& platform) {
      const Reproduction parts =
          reproduce(check, reported.result ? &*reported.result : nullptr, platform);
      if (parts.kernel.empty()) throw std::runtime_error("the check only builds its code");
      is_whole_kernel |= parts.kind == Reproduction::Kind::is_read;
      return NamedKernel{parts.programs.front(), parts.kernel};
    });
    const Report ours{.environment = listing.environment, .settings = request.settings};
    const std::string source = source_text(listing);
    return source +
           fmt::format("\nInstructions for {} from HIP {}; {}\n", request.arch,
                       listing.environment.toolchain.version,
                       source.empty()
                           ? "none is from a header's function, so the name may be a macro"
                           : "> marks those that come from a header") +
           instruction_text(listing, is_whole_kernel) + differences_from(reported, ours);
  } catch (const std::runtime_error& error) {
    return "\nNo instructions are shown: " + printable(error.what()) + "\n" +
           (reported.result && request.rocm.empty() ? advice_on_arguments(reported.report) : "");
  }
}

}  // namespace hipconform
