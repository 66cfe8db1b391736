#include "suites/harness/assertions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/text_template.hpp"
#include "embedded/harness_files.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/tally.hpp"

namespace hipconform {
namespace {

std::string kernel_body(const AssertionGroup& group) {
  std::string body;
  for (const Assertion& assertion : group.assertions)
    body += fmt::format("  *out++ = ({});\n", assertion.expression);
  return body;
}

std::string kernel_name(const AssertionGroup& group) {
  return hashed_name("assertions", kernel_body(group));
}

Program program_of(const AssertionGroup& group, const std::string& support) {
  const TextTemplate source(embedded_text(harness_files(), "assertions.hip"));
  return {.common = support,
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

Reproduction reproduce_assertion(const std::vector<AssertionGroup>& groups,
                                 const std::string& support, const Example* example) {
  for (AssertionGroup group : groups) {
    std::erase_if(group.assertions, [&](const Assertion& assertion) {
      return assertion.merely_noted || (example != nullptr && assertion.if_false != example->text);
    });
    if (group.assertions.empty()) continue;
    group.assertions.resize(1);
    const TextTemplate source(embedded_text(harness_files(), "assertions.hip"));
    const std::string text = "0 means that " + group.assertions.front().if_false;
    return {.programs = {program_of(group, support)},
            .kernel = kernel_name(group),
            .host = source.section("reproduce",
                                   {{"NAME", kernel_name(group)}, {"TEXT", string_literal(text)}})};
  }
  refuse_example(example);
}

}  // namespace

Check assertion_check(Rule rule, const AssertionGroups& groups, std::string support) {
  const auto reproduce = [groups, support](const Example* example, const Platform& platform) {
    return reproduce_assertion(groups(platform), support, example);
  };
  return {.rule = std::move(rule),
          .programs =
              [groups, support = std::move(support)](const Platform& platform) {
                std::vector<Program> programs;
                for (const AssertionGroup& group : groups(platform))
                  programs.push_back(program_of(group, support));
                return programs;
              },
          .procedure =
              [groups](Session& session) { return evaluate(groups(session.platform()), session); },
          .reproduce = reproduce};
}

GenericMutant false_assertion() { return {"the first assertion is false", 0, "answers[0] = 0;"}; }

}  // namespace hipconform
