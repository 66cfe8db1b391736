#include <algorithm>
#include <memory>

#include "base/files.hpp"
#include "base/text.hpp"
#include "reports/compare/merge.hpp"
#include "reports/json/report_json.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/file_options.hpp"
#include "runner/cli/suggested_arguments.hpp"

namespace hipconform {
namespace {

struct MergeOptions {
  std::vector<std::string> shards;
  std::string report;
  ExpectOptions expect;
};

ExitStatus merge(const Catalogue& catalogue, const MergeOptions& options) {
  if (options.expect.update) require_writable(options.expect.file_to_update());
  std::vector<std::string> inputs = options.shards;
  std::ranges::copy(options.expect.layers, std::back_inserter(inputs));
  claim_outputs({options.report}, inputs);

  std::vector<ShardReport> shards;
  shards.reserve(options.shards.size());
  for (const std::string& path : options.shards) shards.push_back({path, read_report(path)});
  const Report report = merge_shards(std::move(shards));
  write_file_atomically(options.report, to_json_text(report));
  remove_set_aside(options.report);
  if (options.expect.update) options.expect.update_file(catalogue, report);

  const Verdict verdict = judge(report, options.expect.read(catalogue, report));
  print(stdout, "Merged " + counted(options.shards.size(), "shard") + " into " +
                    clipped(options.report) + "\n" +
                    summary_for_stdout(report, verdict, report_arguments(options.report)));
  return verdict.status;
}

}  // namespace

Action declare_merge(Options& command) {
  const auto options = std::make_shared<MergeOptions>();
  command.values({"REPORT", "FILE", "The report of each shard, in any order"}, options->shards,
                 Presence::required);
  command.value({"--report", "FILE", "Where to write the report of the whole run"}, options->report,
                Presence::required);
  options->expect.declare(command);
  options->expect.declare_update(command);
  command.set_footer("It refuses gaps, overlaps and shards from different environments.");
  return [options](const Catalogue& catalogue) { return merge(catalogue, *options); };
}

}  // namespace hipconform
