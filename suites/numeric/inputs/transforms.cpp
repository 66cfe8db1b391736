#include "suites/numeric/inputs/transforms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace hipconform::inputs {
namespace {

void keep_every(std::uint64_t stride, Grid& grid) {
  grid.rows = (grid.rows + stride - 1) / stride;
  grid.row = [row = grid.row, stride](std::uint64_t i) { return row(i * stride); };
}

}  // namespace

InputSet mapped(const std::string& change_name, InputSet inputs,
                std::function<Operands(const Operands&)> change) {
  return {
      change_name + " " + inputs.name,
      [make = std::move(inputs.make), change = std::move(change)](Depth depth, std::uint64_t seed) {
        Domain domain = make(depth, seed);
        for (Grid& grid : domain.grids) {
          for (Operands& column : grid.columns) column = change(column);
          grid.row = [change, row = grid.row](std::uint64_t i) { return change(row(i)); };
        }
        return domain;
      }};
}

InputSet paired(InputSet single) {
  return {"paired " + single.name,
          [make = std::move(single.make)](Depth depth, std::uint64_t seed) {
            Domain domain{make(depth, seed).grids};
            for (Grid& grid : domain.grids) {
              const std::vector<Operands> columns = grid.columns;
              for (std::size_t c = 0; c < columns.size(); ++c) {
                grid.columns[c][1] = columns[(c + 1) % columns.size()][0];
              }
              grid.row = [row = grid.row, rows = grid.rows](std::uint64_t i) {
                return Operands{row(i)[0], row(rows - 1 - i)[0]};
              };
            }
            return domain;
          }};
}

InputSet short_of_full(InputSet inputs) {
  return {inputs.name + " short of full depth",
          [make = std::move(inputs.make)](Depth depth, std::uint64_t seed) {
            return make(std::min(depth, Depth::exhaustive), seed);
          },
          std::move(inputs.admits)};
}

InputSet thinned(InputSet inputs) {
  return {inputs.name + " thinned",
          [make = std::move(inputs.make)](Depth depth, std::uint64_t seed) {
            constexpr std::uint64_t cases_per_grid = 8192;
            Domain domain{make(Depth::quick, seed).grids};
            if (depth != Depth::quick) return domain;
            for (Grid& grid : domain.grids) {
              // Odd, so that it does not keep in step with a pattern in the rows.
              keep_every(std::min(grid.cases() / cases_per_grid, grid.rows / 32) | 1, grid);
            }
            return domain;
          },
          std::move(inputs.admits)};
}

InputSet with_few_rows(InputSet inputs) {
  return {inputs.name + " in few rows",
          [make = std::move(inputs.make)](Depth depth, std::uint64_t seed) {
            constexpr std::uint64_t max_rows = 256;
            Domain domain{make(depth, seed).grids};
            for (Grid& grid : domain.grids) {
              if (grid.columns.size() > max_rows * 16) keep_every(grid.rows / max_rows | 1, grid);
            }
            return domain;
          },
          std::move(inputs.admits)};
}

InputSet without(Bits value, InputSet inputs) {
  const auto make = [value, whole = std::move(inputs.make)](Depth depth, std::uint64_t seed) {
    Domain domain = whole(depth, seed);
    for (const Grid& grid : std::exchange(domain.grids, {})) {
      const std::set<Operands> columns(grid.columns.begin(), grid.columns.end());
      std::vector<Operands> other_rows;
      for (std::uint64_t i = 0; i < grid.rows; ++i) {
        const Operands row = grid.row(i);
        const Operands column{row[0] ^ value};
        if (!columns.contains(column)) {
          other_rows.push_back(row);
          continue;
        }
        Grid& alone = domain.grids.emplace_back(cross({row}, grid.columns));
        std::erase(alone.columns, column);
      }
      domain.grids.push_back(cross(std::move(other_rows), grid.columns));
    }
    return domain;
  };
  return {fmt::format("{} without {:#x}", inputs.name, value), make,
          [value](const Operands& x) { return x[0] != value; }};
}

}  // namespace hipconform::inputs
