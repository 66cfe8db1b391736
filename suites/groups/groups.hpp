#pragma once

#include "suites/harness/suite.hpp"
#include "suites/harness/wave/subject.hpp"

namespace hipconform::groups {

Suite make_suite();

void add_block(Suite& suite);
// Tiles, coalesced groups and their partitions.
void add_wave_groups(Suite& suite);
void add_grid(Suite& suite);

// `expression` on the group `g` that `maker`, a function of groups.hip, makes.
wave::Subject subject_of(std::string_view maker, std::string_view member,
                         std::string_view expression);

// The check groups/KIND.MEMBER, which covers MEMBER and `names`.
Check& add_member(Suite& suite, std::string_view kind, const std::string& member,
                  const std::vector<std::string>& names, Check check);

}  // namespace hipconform::groups
