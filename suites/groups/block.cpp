#include "suites/groups/groups.hpp"
#include "suites/harness/wave/shuffles.hpp"

namespace hipconform::groups {
namespace {

using namespace wave;

// As hc::packed() gives it.
Bits packed(Bits x, Bits y, Bits z) { return x | y << 16 | z << 32; }

// Blocks of every shape, in which no thread returns early. Each argument is the distance to some
// thread of the block.
std::vector<Job> whole_blocks(const ValueType& type, const Platform& platform, Random& random) {
  std::vector<Job> jobs =
      shaped_blocks(Participation::divergence, platform, random,
                    [&](std::span<Lane> wave) { draw_values(wave, type, random); });
  for (Job& job : jobs) {
    const std::size_t size = size_of(job.block);
    for (std::size_t k = 0; k < job.lanes.size(); ++k) {
      job.lanes[k].path = Lane::first_arm;
      job.lanes[k].argument = static_cast<int>(random() % size) - static_cast<int>(k % size);
    }
  }
  return jobs;
}

void add(Suite& suite, const std::string& member, std::string rule,
         const std::vector<std::string>& expressions, Bits (*expect)(const Call&)) {
  std::vector<Subject> subjects;
  for (const std::string& expression : expressions) {
    Subject& subject = subjects.emplace_back(subject_of("block", member, expression));
    subject.types = {type::u64};
    subject.jobs = whole_blocks;
    subject.expect = [expect](const Call& call) { return Expected{{expect(call), 1}}; };
  }
  add_member(suite, "block", member, {"thread_block", "this_thread_block"},
             check_of({std::move(rule), "HIP, CUDA"}, std::move(subjects)));
}

}  // namespace

void add_block(Suite& suite) {
  add(suite, "thread_rank", "Gives the caller's number in its block, with x varying fastest",
      {"g.thread_rank()", "static_cast<const hc::cg::thread_group&>(g).thread_rank()"},
      [](const Call& call) -> Bits { return call.thread(); });
  for (const std::string member : {"size", "num_threads"}) {
    add(suite, member, "Gives the number of threads in the block", {"g." + member + "()"},
        [](const Call& call) -> Bits { return call.block.size(); });
  }
  add(suite, "is_valid", "Is true", {"g.is_valid()"}, [](const Call&) -> Bits { return 1; });
  add(suite, "group_index", "Gives the block's index", {"hc::packed(g.group_index())"},
      [](const Call& call) { return packed(call.block_index, 0, 0); });
  add(suite, "group_dim", "Gives the block's extent", {"hc::packed(g.group_dim())"},
      [](const Call& call) {
        return packed(call.block_shape.x, call.block_shape.y, call.block_shape.z);
      });
  add(suite, "thread_index", "Gives the caller's index in its block",
      {"hc::packed(g.thread_index())"}, [](const Call& call) {
        const auto [x, y, z] = call.block_shape;
        return packed(call.thread() % x, call.thread() / x % y, call.thread() / x / y);
      });
  add(suite, "sync", "What a thread of the block stored before it, the others read after it",
      {"hc::passed_through_shared(tables, value, argument, [&] { g.sync(); })",
       "hc::passed_through_shared(tables, value, argument, [&] { hc::cg::sync(g); })"},
      [](const Call& call) { return passed_through_shared(call).answer.bits; });
}

}  // namespace hipconform::groups
