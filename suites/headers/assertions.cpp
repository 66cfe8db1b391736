#include "suites/headers/assertions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/text_template.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/tally.hpp"

namespace hipconform::headers {

namespace {

constexpr std::string_view repeat_line = "for X in ";

std::string with_value(std::string_view assertion, std::string_view value) {
  std::string text;
  for (const char& c : assertion) text += c == 'X' ? value : std::string_view(&c, 1);
  return text;
}

std::string kernel_body(const AssertionGroup& group) {
  std::string body;
  for (const Assertion& assertion : group.assertions)
    body += fmt::format("  *out++ = ({});\n", assertion.expression);
  return body;
}

std::string kernel_name(const AssertionGroup& group) {
  return hashed_name("assertions", kernel_body(group));
}

Program program_of(const AssertionGroup& group) {
  const std::string text = suite_file("traits.hip");
  const TextTemplate source(text);
  return {.common = source.head(),
          .own = group.declarations + source.section("kernel", {{"NAME", kernel_name(group)},
                                                                {"BODY", kernel_body(group)}}),
          .options = group.options};
}

void judge(const AssertionGroup& group, const std::vector<std::uint32_t>& answers, Tally& tally) {
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const Assertion& assertion = group.assertions[i];
    if (assertion.merely_noted) {
      if (answers[i] == 0) tally.note(assertion.if_false);
    } else if (answers[i] <= 1) {  // Any other is the poison that the kernel never overwrote.
      tally.require(answers[i] == 1, group.mismatch, assertion.if_false);
    }
  }
}

CheckResult evaluate(const std::vector<AssertionGroup>& groups, Session& session) {
  std::uint64_t planned = 0;
  for (const AssertionGroup& group : groups)
    planned += std::ranges::count(group.assertions, false, &Assertion::merely_noted);
  Tally tally(planned);
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const AssertionGroup& group = groups[index];
    const Buffer<std::uint32_t> answers(session.device(), group.assertions.size());
    run_kernel(session.device(), session.kernel(kernel_name(group), index), {}, answers.address());
    judge(group, answers.read(), tally);
  }
  return tally.concluded(true);
}

}  // namespace

std::vector<Assertion> listed_assertions(std::string_view section) {
  const std::string text = suite_file("assertions.txt");
  std::vector<Assertion> assertions;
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
        assertions.push_back({expression, expression + " is false"});
      }
    }
  }
  if (assertions.empty())
    throw std::logic_error(fmt::format("assertions.txt has no [{}]", section));
  return assertions;
}

Check assertion_check(Rule rule,
                      const std::function<std::vector<AssertionGroup>(const Platform&)>& groups) {
  return {.rule = std::move(rule),
          .programs =
              [groups](const Platform& platform) {
                std::vector<Program> programs;
                for (const AssertionGroup& group : groups(platform))
                  programs.push_back(program_of(group));
                return programs;
              },
          .procedure =
              [groups](Session& session) { return evaluate(groups(session.platform()), session); }};
}

}  // namespace hipconform::headers
