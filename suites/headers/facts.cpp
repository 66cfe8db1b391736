#include "suites/headers/facts.hpp"

#include <fmt/core.h>

#include "reports/io/embedded.hpp"
#include "reports/io/split.hpp"
#include "reports/model/conclude.hpp"
#include "suites/check/buffer.hpp"

namespace hipconform {

std::span<const EmbeddedFile> header_suite_files();

namespace {

constexpr std::string_view repeat_line = "for X in ";

std::string with_value(std::string_view fact, std::string_view value) {
  std::string text;
  for (const char& c : fact) text += c == 'X' ? value : std::string_view(&c, 1);
  return text;
}

std::string kernel_body(const FactGroup& group) {
  std::string body;
  for (const Fact& fact : group.facts) body += fmt::format("  *out++ = ({});\n", fact.expression);
  return body;
}

std::string kernel_name(const FactGroup& group) {
  return fmt::format("hc_facts_{:016x}", std::hash<std::string>{}(kernel_body(group)));
}

Program program_of(const FactGroup& group) {
  return {.common = header_suite_file("traits.hip"),
          .own = fmt::format("{}HC_KERNEL void {}(hc::u32* out) {{\n{}}}\n", group.declarations,
                             kernel_name(group), kernel_body(group)),
          .options = group.options};
}

void judge(const FactGroup& group, const std::vector<std::uint32_t>& answers, CheckResult& result) {
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const Fact& fact = group.facts[i];
    if (fact.merely_noted) {
      if (answers[i] == 0) result.notes.push_back(fact.if_false);
      continue;
    }
    ++result.planned;
    if (answers[i] <= 1) ++result.compared;
    if (answers[i] != 0) continue;
    ++result.mismatches;
    ++result.classes[group.mismatch_class];
    offer_example(result, {.expected = "0x1",
                           .actual = "0x0",
                           .mismatch_class = group.mismatch_class,
                           .text = fact.if_false,
                           .rank = result.planned});
  }
}

CheckResult evaluate(const std::vector<FactGroup>& groups, Session& session) {
  CheckResult result{.exhaustive = true};
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const FactGroup& group = groups[index];
    const Buffer<std::uint32_t> answers(session.device(), group.facts.size());
    run_kernel(session.device(), session.kernel(kernel_name(group), index), {}, answers.address());
    judge(group, answers.read(), result);
  }
  conclude(result);
  return result;
}

}  // namespace

std::string header_suite_file(std::string_view name) {
  return embedded_text(header_suite_files(), name);
}

std::vector<Fact> listed_facts(std::string_view section) {
  const std::string text = header_suite_file("facts.txt");
  std::vector<Fact> facts;
  std::vector<std::string_view> values;
  bool inside = false;
  for (const std::string_view line : split(text, "\n")) {
    if (line.starts_with('[')) {
      inside = line.substr(1, line.size() - 2) == section;
      values = {"X"};
    } else if (line.empty()) {
      values = {"X"};
    } else if (line.starts_with(repeat_line)) {
      values = split(line.substr(repeat_line.size()), ", ");
    } else if (inside && !line.starts_with('#')) {
      for (const std::string_view value : values) {
        const std::string expression = with_value(line, value);
        facts.push_back({expression, expression + " is false"});
      }
    }
  }
  if (facts.empty()) throw std::logic_error(fmt::format("facts.txt has no [{}]", section));
  return facts;
}

Check make_fact_check(std::string id, std::vector<std::string> covers, Rule rule,
                      const std::function<std::vector<FactGroup>(const Platform&)>& groups) {
  return {.id = std::move(id),
          .covers = std::move(covers),
          .rule = std::move(rule),
          .programs =
              [groups](const Platform& platform) {
                std::vector<Program> programs;
                for (const FactGroup& group : groups(platform))
                  programs.push_back(program_of(group));
                return programs;
              },
          .procedure =
              [groups](Session& session) { return evaluate(groups(session.platform()), session); }};
}

}  // namespace hipconform
