#include "suites/numeric/inputs/transforms.hpp"

#include <algorithm>

namespace hipconform::inputs {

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
              const std::uint64_t stride =
                  std::min(grid.cases() / cases_per_grid, grid.rows / 32) | 1;
              grid.rows = (grid.rows + stride - 1) / stride;
              grid.row = [row = grid.row, stride](std::uint64_t i) { return row(i * stride); };
            }
            return domain;
          },
          std::move(inputs.admits)};
}

}  // namespace hipconform::inputs
