#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "reports/model/report.hpp"

namespace hipconform {

inline constexpr std::uint64_t report_schema_version = 1;

// Writing and parsing give back the same value, except that bad UTF-8 becomes U+FFFD.
std::string to_json_text(const Report& report);

// With no line feed, not even at the end.
std::string to_json_line(const Report& report);
std::string to_json_line(const CheckResult& result);

// These throw InputError, which names `source` and the line.
Report parse_report(std::string_view text, std::string_view source = "report");
// Also refuses a text whose derived fields, such as "counts", do not follow from the others.
Report parse_signed_report(std::string_view text, std::string_view source);
CheckResult parse_check_result(std::string_view text);

// Also refuses a report that contradicts itself, such as a pass with mismatches.
Report read_report(const std::filesystem::path& path);

}  // namespace hipconform
