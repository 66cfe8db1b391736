// The groups that lie within a wave. To the host each is a mask of lanes, so one table of members
// serves every kind.
#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "suites/groups/groups.hpp"
#include "suites/harness/wave/shuffles.hpp"

namespace hipconform::groups {
namespace {

using namespace wave;
using numeric::low_bits;

// The caller's group.
struct Group {
  const Call& call;
  std::uint64_t lanes;

  unsigned size() const { return std::popcount(lanes); }
  unsigned rank() const { return std::popcount(lanes & low_bits(call.lane)); }
  const Lane& own() const { return call.wave[call.lane]; }
  unsigned argument() const { return own().argument; }
  // That of the caller, if the group has no such rank.
  Bits value_of(unsigned other) const {
    return other < size() ? call.wave[nth_lane(lanes, other)].value : own().value;
  }
  // Bit k stands for the member of rank k.
  template <class Test>
  Bits ranks_where(Test test) const {
    Bits found = 0;
    unsigned next = 0;
    for (std::uint64_t rest = lanes; rest != 0; rest &= rest - 1)
      found |= Bits{test(call.wave[std::countr_zero(rest)].value)} << next++;
    return found;
  }
  Bits ballot() const {
    return ranks_where([](Bits value) { return value != 0; });
  }
  Bits peers() const {
    return ranks_where([this](Bits value) { return value == own().value; });
  }
};

// Where a tile lies in its parent: the caller's rank in that, and its size.
struct Parent {
  std::size_t rank;
  std::size_t size;
};

struct Kind {
  std::string name;  // That of its function in groups.hip.
  std::vector<std::string> covered;
  std::string members;  // With spaces between them.
  std::uint64_t (*lanes)(const Call&);
  unsigned largest = 1;  // Of its tiles, if the wave is as large.
  Parent (*parent)(const Call&) = nullptr;

  bool diverges() const { return name.starts_with("coalesced"); }
};

unsigned width_of(const Call& call) { return call.wave[call.lane].width; }

std::uint64_t tile_lanes(const Call& call) {
  return low_bits(width_of(call)) << (call.lane - call.lane % width_of(call));
}

std::uint64_t coalesced_tile_lanes(const Call& call) {
  const Group all{call, call.members};
  const unsigned first = all.rank() - all.rank() % width_of(call);
  const unsigned last = std::min(first + width_of(call), all.size()) - 1;
  return call.members & low_bits(nth_lane(call.members, last) + 1) &
         ~low_bits(nth_lane(call.members, first));
}

std::uint64_t same_side(const Call& call) {
  return members_where(call,
                       [&](const Lane& lane) { return lane.group == call.wave[call.lane].group; });
}

std::vector<Kind> kinds() {
  const std::string basic = "thread_rank size sync";
  const std::string collective =
      basic + " num_threads shfl shfl_up shfl_down ballot any all match_any match_all";
  const std::string in_parent = " meta_group_rank meta_group_size";
  return {
      {"thread", {"this_thread"}, "thread_rank size", tile_lanes},
      {"tile",
       {"thread_block_tile", "tiled_partition"},
       collective + in_parent + " shfl_xor",
       tile_lanes,
       64,
       [](const Call& call) { return Parent{call.thread(), call.block.size()}; }},
      {"nested_tile",
       {"thread_block_tile", "tiled_partition"},
       basic + in_parent + " shfl ballot",
       tile_lanes,
       16,
       [](const Call& call) { return Parent{call.thread() % 32, 32}; }},
      {"dynamic_tile", {"thread_group", "tiled_partition"}, basic, tile_lanes, 64},
      {"coalesced",
       {"coalesced_group", "coalesced_threads"},
       collective,
       [](const Call& call) { return call.members; }},
      {"coalesced_tile",
       {"coalesced_group", "tiled_partition"},
       collective + in_parent,
       coalesced_tile_lanes,
       64,
       [](const Call& call) {
         const Group all{call, call.members};
         return Parent{all.rank(), all.size()};
       }},
      {"coalesced_partition", {"binary_partition"}, basic + " shfl ballot", same_side},
      {"tile_partition",
       {"binary_partition"},
       basic + " shfl ballot",
       [](const Call& call) { return same_side(call) & tile_lanes(call); },
       64},
  };
}

enum class Values {
  distinct,
  few,  // Often the same in a whole group, and often 0.
};

struct Member {
  std::string name;
  std::string expression;
  std::string rule;
  Answer (*expect)(const Group&, const Kind&);
  Values values = Values::distinct;
};

Answer plain(Bits bits) { return {bits, 1}; }

std::vector<Member> members() {
  const auto size = [](const Group& g, const Kind&) { return plain(g.size()); };
  return {
      {"thread_rank", "g.thread_rank()", "Gives the number of members in lanes below the caller",
       [](const Group& g, const Kind&) { return plain(g.rank()); }},
      {"size", "g.size()", "Gives the number of members", size},
      {"num_threads", "g.num_threads()", "Gives the number of members", size},
      {"meta_group_rank", "g.meta_group_rank()", "Gives the tile's number in its parent",
       [](const Group& g, const Kind& kind) {
         return plain(kind.parent(g.call).rank / width_of(g.call));
       }},
      {"meta_group_size", "g.meta_group_size()", "Gives the number of tiles in the parent",
       [](const Group& g, const Kind& kind) {
         return plain((kind.parent(g.call).size - 1) / width_of(g.call) + 1);
       }},
      {"sync", "hc::passed_through_shared(tables, hc::bits_in(value), argument, [&] { g.sync(); })",
       "What a member stored before it, the others read after it",
       [](const Group& g, const Kind&) { return passed_through_shared(g.call).answer; }},
      {"shfl", "g.shfl(value, argument)", "Gives the bits of the member of that rank",
       [](const Group& g, const Kind&) { return plain(g.value_of(g.argument())); }},
      {"shfl_up", "g.shfl_up(value, argument)",
       "Gives the bits of the member that many ranks below, or the caller's if there is none",
       [](const Group& g, const Kind&) { return plain(g.value_of(g.rank() - g.argument())); }},
      {"shfl_down", "g.shfl_down(value, argument)",
       "Gives the bits of the member that many ranks above, or the caller's if there is none",
       [](const Group& g, const Kind&) { return plain(g.value_of(g.rank() + g.argument())); }},
      {"shfl_xor", "g.shfl_xor(value, argument)",
       "Gives the bits of the member whose rank differs in those bits",
       [](const Group& g, const Kind&) { return plain(g.value_of(g.rank() ^ g.argument())); }},
      {"ballot", "g.ballot(value)", "Has bit k if the predicate of the member of rank k is not 0",
       [](const Group& g, const Kind&) { return plain(g.ballot()); }, Values::few},
      {"any", "g.any(value) != 0", "Is not 0 if and only if a member's predicate is not 0",
       [](const Group& g, const Kind&) { return plain(g.ballot() != 0); }, Values::few},
      {"all", "g.all(value) != 0", "Is not 0 if and only if no member's predicate is 0",
       [](const Group& g, const Kind&) { return plain(g.ballot() == low_bits(g.size())); },
       Values::few},
      {"match_any", "g.match_any(value)",
       "Has bit k if the member of rank k has the caller's value",
       [](const Group& g, const Kind&) { return plain(g.peers()); }, Values::few},
      {"match_all", "g.match_all(value, flag)",
       "Has a bit for each member and sets the flag if all hold one value; else 0 for both",
       [](const Group& g, const Kind&) {
         return g.peers() == low_bits(g.size()) ? plain(g.peers()) : Answer{0, 0};
       },
       Values::few},
  };
}

void draw_few(std::span<Lane> wave, Random& random) {
  constexpr std::array<Bits, 3> values{0, 1, 0x10000};
  const Bits usual = values.at(random() % values.size());
  const Bits rarity = Bits{2} << random() % 7;
  for (Lane& lane : wave)
    lane.value = random() % rarity == 0 ? values.at(random() % values.size()) : usual;
}

// The blocks take each size of tile in turn. An argument is the same in a whole group and below its
// size, but for sync it is the distance to another member.
void set_operands(Job& job, const Kind& kind, const Member& member, const Platform& platform,
                  std::size_t& blocks_so_far, Random& random) {
  const std::size_t sizes = std::bit_width(std::min(kind.largest, platform.wave_size));
  for (std::size_t k = 0; k < job.lanes.size(); ++k) {
    blocks_so_far += k % size_of(job.block) == 0;
    job.lanes[k].width = 1 << blocks_so_far % sizes;
    job.lanes[k].group = random() % 2;
  }
  const std::vector<std::uint64_t> active = members_of({}, job, platform.wave_size);
  Bits drawn = 0;
  for (std::size_t k = 0; k < job.lanes.size(); ++k) {
    const Call call = call_of(job, k, active[k], platform);
    if (call.lane == 0) drawn = random();
    if (active[k] == 0) continue;
    const Group group{call, kind.lanes(call)};
    const auto argument = static_cast<unsigned>(drawn % group.size());
    job.lanes[k].argument = static_cast<int>(
        member.name != "sync"
            ? argument
            : nth_lane(group.lanes, (group.rank() + argument) % group.size()) - call.lane);
  }
}

Subject subject_for(const Kind& kind, const Member& member) {
  Subject subject = subject_of(kind.name, member.name, member.expression);
  subject.moves_values = member.name.starts_with("shfl");
  if (subject.moves_values && (kind.name == "tile" || kind.name == "coalesced"))
    subject.types = {type::i32, type::f64};
  subject.jobs = [kind, member](const ValueType& type, const Platform& platform, Random& random) {
    std::vector<Job> jobs =
        shaped_blocks(kind.diverges() ? Participation::divergence : Participation::full_waves,
                      platform, random, [&](std::span<Lane> wave) {
                        if (member.values == Values::few) {
                          draw_few(wave, random);
                        } else {
                          draw_values(wave, type, random);
                        }
                      });
    std::size_t blocks = 0;
    for (Job& job : jobs) set_operands(job, kind, member, platform, blocks, random);
    return jobs;
  };
  subject.expect = [kind, expect = member.expect](const Call& call) {
    return Expected{expect({call, kind.lanes(call)}, kind)};
  };
  return subject;
}

}  // namespace

void add_wave_groups(Suite& suite) {
  const std::vector<Member> all = members();
  for (const Kind& kind : kinds()) {
    const std::vector<std::string_view> own = split(kind.members, " ");
    for (const Member& member : all) {
      if (std::ranges::count(own, member.name) == 0) continue;
      add_member(suite, kind.name, member.name, kind.covered,
                 check_of({member.rule, "HIP, CUDA"}, {subject_for(kind, member)}));
    }
  }
}

}  // namespace hipconform::groups
