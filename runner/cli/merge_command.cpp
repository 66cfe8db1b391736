#include <memory>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/compare/merge.hpp"
#include "reports/json/report_json.hpp"
#include "reports/render/terminal.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/file_options.hpp"

namespace hipconform {
namespace {

struct MergeOptions {
  std::vector<std::string> shards;
  std::string report;
  std::string expect;
  bool update_expect = false;
};

ExitStatus merge(const Catalogue& catalogue, const MergeOptions& options) {
  if (options.update_expect && options.expect.empty()) {
    throw InputError("--update-expect requires --expect");
  }
  std::vector<std::string> inputs = options.shards;
  inputs.push_back(options.expect);
  claim_outputs({options.report}, inputs);

  std::vector<ShardReport> shards;
  shards.reserve(options.shards.size());
  for (const std::string& path : options.shards) shards.push_back({path, read_report(path)});
  const Report report = merge_shards(std::move(shards));
  write_file_atomically(options.report, to_json_text(report));
  remove_set_aside(options.report);
  if (options.update_expect) update_expectations(options.expect, report);

  const Verdict verdict = judge(report, expectations_in(options.expect, catalogue, report));
  print(stdout, "Merged " + counted(options.shards.size(), "shard") + " into " +
                    clipped(options.report) + "\n" +
                    terminal_summary(report, verdict, wants_colour(stdout)));
  return verdict.status;
}

}  // namespace

Action declare_merge(Options& command) {
  const auto options = std::make_shared<MergeOptions>();
  command.values({"REPORT", "FILE", "The report of each shard, in any order"}, options->shards,
                 Presence::required);
  command.value({"--report", "FILE", "Where to write the whole run"}, options->report,
                Presence::required);
  command.value({"--expect", "FILE", "Known failures, as for a run"}, options->expect);
  command.flag("--update-expect", "Make the --expect file match the whole run",
               options->update_expect);
  return [options](const Catalogue& catalogue) { return merge(catalogue, *options); };
}

}  // namespace hipconform
