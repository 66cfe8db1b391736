#pragma once

#include "suites/harness/suite.hpp"
#include "suites/harness/wave/subject.hpp"

namespace hipconform::warp {

Suite make_suite();

void add_shuffles(Suite& suite);
void add_votes(Suite& suite);
void add_block_votes(Suite& suite);
void add_reductions(Suite& suite);
void add_lane_primitives(Suite& suite);

// The check warp/NAME, which covers the function of each subject.
Check& add_subjects(Suite& suite, const std::string& name, Rule rule,
                    std::vector<wave::Subject> subjects);

// Every integer and floating-point type of 32 or 64 bits.
std::vector<ValueType> word_types();

// Values that count as true, though some have no bit in their low byte or half.
std::int32_t draw_true(Random& random);

// The members whose predicate is not 0.
std::uint64_t true_lanes(const wave::Call& call);

}  // namespace hipconform::warp
