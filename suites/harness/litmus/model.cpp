// Enumerates every candidate execution of a test, and keeps those that the axioms accept. The
// relations have the names they have in [intro.races], [atomics.order] and [atomics.fences].
#include "suites/harness/litmus/model.hpp"

#include <algorithm>
#include <cstdint>

namespace hipconform::litmus {
namespace {

constexpr unsigned max_events = 16;
// Stands for the store of a location's first value, where an event's index is expected.
constexpr unsigned initial_store = max_events;

class Relation {
 public:
  void add(unsigned from, unsigned to) { rows_[from] |= 1U << to; }
  bool has(unsigned from, unsigned to) const { return (rows_[from] >> to & 1) != 0; }

  bool operator==(const Relation&) const = default;

  Relation operator|(const Relation& other) const {
    Relation both = *this;
    for (unsigned a = 0; a < max_events; ++a) both.rows_[a] |= other.rows_[a];
    return both;
  }

  Relation then(const Relation& next) const {
    Relation path;
    for (unsigned a = 0; a < max_events; ++a) {
      for (unsigned b = 0; rows_[a] >> b != 0; ++b) {
        if (has(a, b)) path.rows_[a] |= next.rows_[b];
      }
    }
    return path;
  }

  Relation closure() const {
    Relation all = *this;
    for (unsigned via = 0; via < max_events; ++via) {
      for (unsigned a = 0; a < max_events; ++a) {
        if (all.has(a, via)) all.rows_[a] |= all.rows_[via];
      }
    }
    return all;
  }

  bool irreflexive() const {
    for (unsigned a = 0; a < max_events; ++a) {
      if (has(a, a)) return false;
    }
    return true;
  }

 private:
  std::array<std::uint32_t, max_events> rows_{};
};

struct Event : Step {
  unsigned thread = 0;
  bool happens = true;
  unsigned source = initial_store;  // Of a load: the store that it reads.
  unsigned rank = 0;                // Of a store: its place in its location's modification order.
};

// One choice of what each load reads, and of each location's modification order.
class Execution {
 public:
  Execution(std::vector<Event> events, const Placement& placement)
      : events_(std::move(events)), placement_(placement) {
    for (unsigned k = 1; k < events_.size(); ++k) {
      const Event& before = events_[k - 1];
      const bool gave_up = before.kind == Step::Kind::await && before.source == initial_store;
      events_[k].happens = before.thread != events_[k].thread || (before.happens && !gave_up);
    }
    sequenced_before_ = where(
        [this](unsigned a, unsigned b) { return a < b && events_[a].thread == events_[b].thread; });
    happens_before_ = (sequenced_before_ | synchronizes_with() | across_barriers()).closure();
  }

  bool consistent() const {
    const bool reads_what_happened = std::ranges::all_of(events_, [this](const Event& event) {
      return event.source == initial_store || (event.happens && events_[event.source].happens);
    });
    const Relation coherence = coherence_order();
    const Relation seen = happens_before_.then(coherence);
    const Relation must_precede = happens_before_ | seen.then(happens_before_);
    const Relation total_order = where([&](unsigned a, unsigned b) {
      return is_seq_cst_fence(a) && is_seq_cst_fence(b) && in_scope(a, b) && must_precede.has(a, b);
    });
    return reads_what_happened && (happens_before_ | seen).irreflexive() &&
           total_order.closure().irreflexive();
  }

  bool racy() const {
    const Relation races = where([this](unsigned a, unsigned b) {
      return same_location(a, b) && events_[a].writes() && a != b && !in_scope(a, b) &&
             !happens_before_.has(a, b) && !happens_before_.has(b, a);
    });
    return races != Relation();
  }

  unsigned outcome(const Observations& observations) const {
    std::array<unsigned, max_observations> digits{};
    std::array<unsigned, max_locations> last{};
    for (const Event& event : events_) {
      if (event.writes() && event.rank == 2) last[event.location] = event.operand;
      if (!event.reads()) continue;
      const unsigned value = event.source == initial_store ? 0 : events_[event.source].operand;
      digits[event.operand] = event.happens ? value : hc::digit_not_reached;
    }
    std::size_t next = observations.register_owners.size();
    for (const unsigned location : observations.final_locations) digits[next++] = last[location];
    unsigned outcome = 0;
    while (next > 0) outcome = outcome * hc::outcome_base + digits[--next];
    return outcome;
  }

 private:
  template <class Predicate>
  Relation where(Predicate holds) const {
    Relation relation;
    for (unsigned a = 0; a < events_.size(); ++a) {
      for (unsigned b = 0; b < events_.size(); ++b) {
        if (events_[a].happens && events_[b].happens && holds(a, b)) relation.add(a, b);
      }
    }
    return relation;
  }

  bool same_location(unsigned a, unsigned b) const {
    return !events_[a].is_fence() && !events_[b].is_fence() &&
           events_[a].location == events_[b].location;
  }

  bool is_seq_cst_fence(unsigned a) const {
    return events_[a].is_fence() && events_[a].fence.order == Order::seq_cst;
  }

  // Whether both are atomics or fences, each with a scope that holds the other's thread.
  bool in_scope(unsigned a, unsigned b) const {
    const Scope needed = placement_.distance(events_[a].thread, events_[b].thread);
    const auto reaches = [needed](const Event& event) {
      return event.is_fence() ? event.fence.scope >= needed : event.atomic >= needed;
    };
    return reaches(events_[a]) && reaches(events_[b]);
  }

  Relation synchronizes_with() const {
    const Relation atomic_reads_from =
        where([this](unsigned a, unsigned b) { return events_[b].source == a && in_scope(a, b); });
    const Relation linked = sequenced_before_.then(atomic_reads_from).then(sequenced_before_);
    return where([&](unsigned a, unsigned b) {
      return linked.has(a, b) && events_[a].is_fence() && events_[a].fence.releases() &&
             events_[b].is_fence() && events_[b].fence.acquires() && in_scope(a, b);
    });
  }

  // From a barrier to whatever follows it in any thread of the block.
  Relation across_barriers() const {
    const Relation met = where([this](unsigned a, unsigned b) {
      return events_[a].is_barrier() && events_[b].is_barrier() && in_scope(a, b);
    });
    return met.then(sequenced_before_);
  }

  // A load stands just after the store that it reads.
  Relation coherence_order() const {
    const auto place = [this](unsigned a) {
      const Event& event = events_[a];
      if (event.writes()) return 2 * event.rank;
      return event.source == initial_store ? 1 : 2 * events_[event.source].rank + 1;
    };
    return where(
        [&](unsigned a, unsigned b) { return same_location(a, b) && place(a) < place(b); });
  }

  std::vector<Event> events_;
  const Placement& placement_;
  Relation sequenced_before_;
  Relation happens_before_;
};

std::vector<unsigned> stores_to(const std::vector<Event>& events, unsigned location) {
  std::vector<unsigned> stores;
  for (unsigned k = 0; k < events.size(); ++k) {
    if (events[k].writes() && events[k].location == location) stores.push_back(k);
  }
  return stores;
}

// Makes each choice for the events from `next` on, and visits the results.
template <class Visit>
void choose(std::vector<Event>& events, unsigned next, const Visit& visit) {
  if (next == events.size()) return visit(events);
  Event& event = events[next];
  std::vector<unsigned> stores = stores_to(events, event.location);
  if (event.reads()) {
    stores.push_back(initial_store);
    for (const unsigned source : stores) {
      event.source = source;
      choose(events, next + 1, visit);
    }
  } else if (event.writes() && stores.front() == next) {
    do {
      for (unsigned k = 0; k < stores.size(); ++k) events[stores[k]].rank = k + 1;
      choose(events, next + 1, visit);
    } while (std::ranges::next_permutation(stores).found);
  } else {
    choose(events, next + 1, visit);
  }
}

}  // namespace

Behaviour behaviour_of(const Threads& threads, const Placement& placement) {
  std::vector<Event> events;
  for (unsigned thread = 0; thread < threads.size(); ++thread) {
    for (const Step& step : threads[thread]) events.push_back({step, thread});
  }
  const Observations observations(threads);
  Behaviour behaviour;
  choose(events, 0, [&](const std::vector<Event>& chosen) {
    const Execution execution(chosen, placement);
    if (!execution.consistent()) return;
    behaviour.allowed.set(execution.outcome(observations));
    behaviour.racy |= execution.racy();
  });
  return behaviour;
}

}  // namespace hipconform::litmus
