#include "runner/user/checks_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "reports/json/json.hpp"
#include "runner/user/inputs.hpp"
#include "suites/numeric/expression/formula.hpp"
#include "suites/numeric/expression/text.hpp"

namespace hipconform {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t checks_version = 1;
constexpr std::size_t max_file_bytes = 1 << 20;
constexpr std::size_t max_source_bytes = 4 << 20;
constexpr std::size_t max_checks = 1000;
constexpr std::size_t max_name_length = 64;

// A type may also be spelled as in device code.
constexpr auto type_names = std::to_array<NamedType>({
    {"half", type::f16},
    {"bf16", type::bf16},
    {"float", type::f32},
    {"double", type::f64},
    {"int", type::i32},
    {"unsigned", type::u32},
    {"short", type::i16},
    {"unsigned short", type::u16},
    {"signed char", type::i8},
    {"unsigned char", type::u8},
});

// Gives what `read` makes of the file's JSON.
template <class Read>
auto from_json_of(const ChecksFile& file, Read read) {
  try {
    const Json json = parse_json(file.text, JsonComments::allowed);
    if (const Json& version = json.at("checks_version"); version.as_count() != checks_version)
      version.refuse(fmt::format("must be {} for this release of hip-conform", checks_version));
    json.allow_only({"checks_version", "source", "checks"});
    return read(json);
  } catch (const JsonError& error) {
    refuse_json(file.path, file.text, error);
  }
}

// It makes the compiler's messages name the user's own file and line.
std::string line_directive(std::size_t line, const std::string& path) {
  return fmt::format("\n#line {} {}\n", line, print_json(Json::of_string(clipped(path))));
}

const ValueType& type_in(const Json& json) {
  std::vector<std::string> names;
  for (const auto& [name, type] : type_names) {
    if (json.as_string() == name || json.as_string() == type.spelling) return type;
    names.emplace_back(name);
  }
  json.refuse(fmt::format("names the type \"{}\"; the types are {}", clipped(json.as_string(), 40),
                          joined(names, ", ")));
}

std::vector<ValueType> operands_of(const Json& entry) {
  const Json& json = entry.at("operands");
  if (json.elements().empty() || json.elements().size() > std::tuple_size_v<Operands>)
    json.refuse("must list one to four types");
  std::vector<ValueType> types;
  for (const Json& element : json.elements()) types.push_back(type_in(element));
  return types;
}

// One range for all operands, or one for each.
std::vector<Range> ranges_of(const Json& entry, const std::vector<ValueType>& operands) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::vector ranges(operands.size(), Range{-infinity, infinity});
  const Json* json = entry.find("range");
  if (json == nullptr) return ranges;
  const bool for_each = !json->elements().empty() && json->elements()[0].kind == Json::Kind::array;
  if (for_each && json->elements().size() != operands.size())
    json->refuse("must be [lowest, highest], or a list with one such for each operand");
  for (std::size_t k = 0; k < operands.size(); ++k) {
    const std::vector<Json>& ends = (for_each ? json->elements()[k] : *json).elements();
    if (ends.size() != 2 || !(ends[0].as_real() <= ends[1].as_real()))
      json->refuse("must be [lowest, highest], in that order");
    ranges[k] = {ends[0].as_real(), ends[1].as_real()};
    if (!has_value_in(operands[k], ranges[k]))
      json->refuse(fmt::format("holds no value of the type {}", operands[k].spelling));
  }
  return ranges;
}

double limit_in(const Json& json, double least, std::string_view why) {
  const double limit = json.as_real();
  if (!std::isfinite(limit) || limit < least)
    json.refuse(fmt::format("must be at least {}{}", least, why));
  return limit;
}

Bound bound_of(const Json& entry) {
  const Json* ulps = entry.find("max_ulps");
  const Json* absolute = entry.find("max_absolute");
  if (ulps == nullptr && absolute == nullptr)
    entry.refuse(R"(needs "max_ulps", "max_absolute" or both)");
  const double distance = absolute != nullptr ? limit_in(*absolute, 0, "") : 0;
  Bound bound{.metric = Metric::absolute,
              .limit = distance,
              .text = fmt::format("{} absolute", distance),
              .source = "the user's checks"};
  if (ulps == nullptr) return bound;
  bound.metric = Metric::ulps;
  bound.limit = limit_in(*ulps, 0.5, ", which is the error of a correctly rounded result");
  bound.or_absolute = distance;
  bound.text = fmt::format("{} ULP", bound.limit) + (distance > 0 ? " or " + bound.text : "");
  return bound;
}

expression::Expression formula_in(const Json& json, const std::vector<ValueType>& operands) {
  try {
    return expression::parse_formula(json.as_string(), operands);
  } catch (const expression::Error& error) {
    json.refuse(fmt::format("is not a formula: {}", error.what()));
  }
}

Check check_by_formula(const Json& entry) {
  const std::vector<ValueType> operands = operands_of(entry);
  const ValueType& result = type_in(entry.at("result"));
  if (!result.is_floating()) entry.at("result").refuse("must be half, bf16, float or double");
  const expression::Expression formula = formula_in(entry.at("reference"), operands);
  const Bound bound = bound_of(entry);
  const std::vector<Range> ranges = ranges_of(entry, operands);

  std::string rule = fmt::format("within {} of {}, for finite operands", bound.text,
                                 clipped(entry.at("reference").as_string()));
  for (std::size_t k = 0; k < ranges.size() && entry.find("range") != nullptr; ++k)
    rule += fmt::format(", {} from {} to {}", "abcd"[k], ranges[k].lowest, ranges[k].highest);
  Oracle oracle = formula_oracle(formula, result, bound);
  const bool has_estimator = std::get<Within>(oracle.kind).estimator != nullptr;
  Check check{.rule = Rule{rule, "the user"}};
  check.sweeps.push_back(
      sweep_of("", std::move(oracle), operands_in(operands, ranges, has_estimator)));
  return check;
}

// A value of fp8, fp6 or fp4 is passed as the unsigned integer that holds it, so that the user's
// code needs no header for it.
ValueType without_vendor_spelling(const ValueType& type) {
  if (!type.is_floating() || type.lane_bits > 8) return type;
  if (type.bits() <= 8) return type.spelled(type::u8.spelling);
  return type.spelled(type.bits() <= 16 ? type::u16.spelling : type::u32.spelling);
}

Check check_like(const Json& entry, const Catalogue& shipped) {
  for (const Json& member : entry.members()) {
    if (member.key != "name" && member.key != "call" && member.key != "like")
      member.refuse("cannot go with \"like\", which gives the types, the inputs and the rule");
  }
  const Json& like = entry.at("like");
  const Check* model = shipped.find(like.as_string());
  if (model == nullptr) {
    like.refuse("names no check (`hip-conform list` shows them)" +
                did_you_mean(like.as_string(), ids_of(shipped.select({}))));
  }
  if (model->sweeps.empty())
    like.refuse("names a check that is not of a function from values to a value");
  Check check{.rule = model->rule};
  check.rule.text = fmt::format("as {}: {}", model->id, model->rule.text);
  // Its further sweeps of the same expression have further inputs.
  for (const Sweep& sweep : model->sweeps) {
    const Sweep& first = model->sweeps.front();
    if (sweep.expression != first.expression ||
        function_type(sweep.signature) != function_type(first.signature))
      continue;
    Sweep& own = check.sweeps.emplace_back(sweep);
    for (auto* types : {&own.signature.operands, &own.signature.results})
      std::ranges::transform(*types, types->begin(), without_vendor_spelling);
  }
  return check;
}

// Those that its types need, and those that its source names.
std::vector<const Header*> headers_for(const Signature& signature, const std::string& source) {
  const std::string types = function_type(signature);
  std::vector<const Header*> headers{&header::hip_fp16};
  for (const Header* header : header::installed) {
    const bool for_a_type =
        (header == &header::hip_bf16 && types.find(type::bf16.spelling) != std::string::npos) ||
        (header == &header::hip_complex && types.find("Complex") != std::string::npos);
    if (for_a_type || source.find(file_of(*header, Vendor::amd)) != std::string::npos)
      headers.push_back(header);
  }
  return headers;
}

std::string id_in(const Json& name, const std::vector<Check>& earlier) {
  const std::string& text = name.as_string();
  const auto is_allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '-';
  };
  if (text.empty() || text.size() > max_name_length || !std::ranges::all_of(text, is_allowed))
    name.refuse(fmt::format("must be 1 to {} letters, digits or the signs _ . -", max_name_length));
  if (std::ranges::count(earlier, "user/" + text, &Check::id) > 0)
    name.refuse(fmt::format("is \"{}\", as that of an earlier check is", text));
  return "user/" + text;
}

void add_check(const Json& entry, const ChecksFile& file, const Catalogue& shipped,
               std::vector<Check>& checks) {
  entry.allow_only({"name", "call", "like", "operands", "result", "reference", "max_ulps",
                    "max_absolute", "range"});
  if (entry.find("like") == nullptr && entry.find("reference") == nullptr)
    entry.refuse(R"(needs either "like" or "reference")");
  Check check =
      entry.find("like") != nullptr ? check_like(entry, shipped) : check_by_formula(entry);
  check.id = id_in(entry.at("name"), checks);
  const Json& call = entry.at("call");
  if (call.as_string().find_first_not_of(" \t") == std::string::npos ||
      call.as_string().ends_with(';') ||
      call.as_string() != clipped(call.as_string(), expression::max_characters)) {
    call.refuse(fmt::format(
        "must be an expression on one line of at most {} characters, such as my_function(a)",
        expression::max_characters));
  }
  const auto line = std::ranges::count(file.text.substr(0, call.begin), '\n') + 1;
  const std::string include = "-I" + (fs::path(file.source_path).parent_path() / "").string();
  for (Sweep& sweep : check.sweeps) {
    sweep.expression = call.as_string();
    sweep.shown.clear();
    sweep.origin = line_directive(line, file.path);
    sweep.support =
        line_directive(1, file.source_path) + std::string(without_bom(file.source)) + "\n\n";
    sweep.options = {{include}, {include}};
  }
  check.needs.headers = headers_for(check.sweeps.front().signature, file.source);
  check.needs.is_users_code = true;
  checks.push_back(std::move(check));
}

}  // namespace

std::vector<ChecksFile> read_checks_files(const std::vector<std::string>& paths) {
  std::vector<ChecksFile> files;
  for (const std::string& path : paths) {
    if (path.empty()) throw InputError("--checks needs the name of a file");
    ChecksFile& file = files.emplace_back(ChecksFile{path, read_file(path, max_file_bytes)});
    from_json_of(file, [&](const Json& json) {
      const Json& source = json.at("source");
      const fs::path folder = fs::path(path).parent_path();
      file.source_path = (folder.empty() ? "." : folder) / source.as_string();
      try {
        file.source = read_file(file.source_path, max_source_bytes);
      } catch (const InputError& error) {
        source.refuse(fmt::format("is unusable: {}", error.what()));
      }
      if (file.source.find('\0') != std::string::npos)
        source.refuse("names a file that is not UTF-8 text");
    });
  }
  return files;
}

std::vector<std::string> sources_named_by(const std::vector<std::string>& paths) {
  std::vector<std::string> sources;
  for (const std::string& path : paths) {
    if (is_stream(path)) continue;  // It can be read only once.
    try {
      sources.push_back(read_checks_files({path}).front().source_path);
    } catch (const InputError&) {
      continue;  // The mistake is reported when the file is read for its checks.
    }
  }
  return sources;
}

Catalogue with_user_checks(const Catalogue& shipped, const std::vector<ChecksFile>& files) {
  std::vector<Check> checks;
  for (const ChecksFile& file : files) {
    from_json_of(file, [&](const Json& json) {
      const Json& entries = json.at("checks");
      if (entries.elements().empty() || entries.elements().size() > max_checks)
        entries.refuse(fmt::format("must list from 1 to {} checks", max_checks));
      for (const Json& entry : entries.elements()) add_check(entry, file, shipped, checks);
    });
  }
  return shipped.after(std::move(checks), files);
}

}  // namespace hipconform
