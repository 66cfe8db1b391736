#include "suites/runtime/indices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "suites/harness/device/buffer.hpp"
#include "suites/runtime/exercise.hpp"
#include "suites/runtime/runtime.hpp"

namespace hipconform::runtime {
namespace {

using Triple = std::array<std::uint32_t, 3>;

struct Shape {
  Triple grid;
  Triple block;
};

std::uint32_t volume(const Triple& size) { return size[0] * size[1] * size[2]; }

Triple unflattened(std::uint32_t index, const Triple& size) {
  return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

// All six sizes differ, so that no quantity can pass for another.
constexpr Shape three_dimensions{{4, 6, 9}, {7, 3, 5}};

std::vector<Shape> shapes(bool large_grids) {
  // Past 16 bits in x, and to the limit that HIP and CUDA share in y and z; or else past 8 bits.
  const std::uint32_t far = large_grids ? 65535 : 300;
  return {
      {{1, 1, 1}, {1, 1, 1}},   {{5, 1, 1}, {97, 1, 1}},       {{3, 5, 1}, {11, 13, 1}},
      three_dimensions,         {{2, 1, 1}, {1024, 1, 1}},     {{1, 2, 1}, {1, 1024, 1}},
      {{1, 1, 2}, {4, 4, 64}},  {{far + 65, 1, 1}, {1, 1, 1}}, {{2, far, 1}, {1, 2, 1}},
      {{1, 2, far}, {1, 1, 2}},
  };
}

// What a subject gives for one dimension, from the launch's and the thread's values in it.
struct Place {
  std::uint32_t thread, block, block_size, grid_size;
};

struct Quantity {
  std::string_view meaning;
  std::uint64_t (*of)(const Place&);
  std::string_view variable, macro, library_function, legacy_function;
};

constexpr auto quantities = std::to_array<Quantity>({
    {"the thread's place in its block", [](const Place& at) -> std::uint64_t { return at.thread; },
     "threadIdx", "hipThreadIdx", "__ockl_get_local_id", "hc_get_workitem_id"},
    {"the block's place in the grid", [](const Place& at) -> std::uint64_t { return at.block; },
     "blockIdx", "hipBlockIdx", "__ockl_get_group_id", "hc_get_group_id"},
    {"the size of a block", [](const Place& at) -> std::uint64_t { return at.block_size; },
     "blockDim", "hipBlockDim", "__ockl_get_local_size", "hc_get_group_size"},
    {"the size of the grid in blocks",
     [](const Place& at) -> std::uint64_t { return at.grid_size; }, "gridDim", "hipGridDim",
     "__ockl_get_num_groups", "hc_get_num_groups"},
    {"the thread's place in the grid",
     [](const Place& at) { return std::uint64_t{at.block} * at.block_size + at.thread; }, "", "",
     "__ockl_get_global_id", "hc_get_workitem_absolute_id"},
});

// A way to ask for a quantity.
struct Form {
  std::string_view Quantity::* name;
  std::string_view section;  // Of indices.hip.
  // How each reading is spelt, from the name {0}, the axis's letter {1} and its number {2}.
  std::array<std::string_view, 2> readings;
  std::string_view basis;
  bool amd_only = false;
};

constexpr std::array<std::string_view, 2> calls{"{0}({2})", "{0}(a variable that holds {2})"};
constexpr Form variables{&Quantity::variable, "variable", {"{0}.{1}", "dim3({0}).{1}"}, "HIP"};
constexpr Form macros{&Quantity::macro, "macros", {"{0}_{1}"}, "HIP"};
constexpr Form function{&Quantity::library_function, "function", calls, "OCKL", true};
constexpr Form legacy{&Quantity::legacy_function, "legacy", calls, "HIP", true};

using Record = std::array<std::array<std::uint64_t, 3>, 2>;

struct Subject {
  const Quantity& quantity;
  const Form& form;

  std::string name() const { return std::string(quantity.*form.name); }
  std::size_t readings() const { return form.readings[1].empty() ? 1 : 2; }

  Program program(Vendor vendor) const {
    Program program =
        program_of("indices.hip", form.section,
                   {{"SUBJECT", name()}, {"SUCCESSOR", std::string(quantity.library_function)}});
    if (&form == &legacy) program.options = {"-D__HIP_HCC_COMPAT_MODE__=1"};
    if (&form == &macros && vendor == Vendor::nvidia) {
      for (const char axis : {'x', 'y', 'z'}) {
        program.own.insert(
            0, fmt::format("#define {0}_{2} {1}.{2}\n", name(), quantity.variable, axis));
      }
    }
    return program;
  }

  void judge(const Shape& shape, std::uint32_t index, const Record& record, Tally& tally) const {
    const Triple thread = unflattened(index % volume(shape.block), shape.block);
    const Triple block = unflattened(index / volume(shape.block), shape.grid);
    const auto shown = [](const Triple& t) {
      return fmt::format("({}, {}, {})", t[0], t[1], t[2]);
    };
    for (std::size_t reading = 0; reading < readings(); ++reading) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const Place place{thread[axis], block[axis], shape.block[axis], shape.grid[axis]};
        tally.compare(Mismatch::wrong_value, quantity.of(place), record[reading][axis], [&] {
          return fmt::format(
              "in thread {} of block {} of <<<{}, {}>>>, {}", shown(thread), shown(block),
              shown(shape.grid), shown(shape.block),
              fmt::format(fmt::runtime(form.readings[reading]), name(), "xyz"[axis], axis));
        });
      }
    }
  }

  std::uint64_t cases_in(const Shape& shape) const {
    return std::uint64_t{volume(shape.grid)} * volume(shape.block) * readings() * 3;
  }

  // Returns whether the headers have the subject.
  bool run_shape(const Shape& shape, Session& session, std::size_t program, Tally& tally) const {
    Device& device = session.device();
    const Buffer<Record> records(device, volume(shape.grid) * volume(shape.block));
    const Buffer<std::uint32_t> found_buffer(device, 1);
    hc::IndexLaunch launch{
        .records = records.address(), .found = found_buffer.address(), .axis = {0, 1, 2}};
    std::ranges::copy(shape.block, std::begin(launch.block));
    std::ranges::copy(shape.grid, std::begin(launch.grid));
    const auto dim3 = [](const Triple& size) { return Dim3{size[0], size[1], size[2]}; };
    run_kernel(device, session.kernel("hc_index_" + name(), program),
               {dim3(shape.grid), dim3(shape.block)}, launch);
    const bool found = found_buffer.read().front() != 0;
    if (!found && &form == &macros) return false;

    std::uint32_t index = 0;
    for (const Record& record : records.read()) judge(shape, index++, record, tally);
    return found;
  }

  CheckResult run(Session& session) const {
    std::vector<Shape> launches = shapes(session.platform().settings.depth != Depth::quick);
    // So many blocks take the emulator too long to give every subject.
    if (name() == "blockIdx" || name() == "gridDim") launches.push_back({{65537, 1, 1}, {1, 1, 1}});
    std::uint64_t planned = &form == &macros ? 1 : 0;  // That the macros are defined.
    for (const Shape& shape : launches) planned += cases_in(shape);
    Tally tally(planned);
    bool found = true;
    for (const Shape& shape : launches) {
      found = run_shape(shape, session, 0, tally);
      if (!found && &form == &macros) break;
    }
    if (&form == &macros) {
      tally.prerequisite(found, Mismatch::undefined,
                         fmt::format("{}_x, _y or _z is not defined", name()));
      if (session.platform().vendor == Vendor::nvidia) {
        tally.note("NVRTC never sees HIP's header, so the check defines the macros as it does");
      }
    } else if (&form == &legacy) {
      tally.note(found ? "the headers have " + name()
                       : fmt::format("the headers lack {}, so its successor {} was tested", name(),
                                     quantity.library_function));
    }
    return tally.concluded();
  }
};

void add_index(Suite& suite, const Subject& subject) {
  const std::string name = subject.name();
  Check check{
      .covers = {suite.covered(name)},
      .rule = {fmt::format("{}, in each dimension of 1-, 2- and 3-D launches",
                           subject.quantity.meaning),
               std::string(subject.form.basis)},
      .programs = [subject](const Platform& on) { return std::vector{subject.program(on.vendor)}; },
      .procedure = [subject](Session& session) { return subject.run(session); }};
  if (&subject.form == &macros)
    check.covers = {suite.covered(name + "_x"), suite.covered(name + "_y"),
                    suite.covered(name + "_z")};
  if (subject.form.amd_only) check.only_on_amd("it belongs to AMD's device library");
  suite.add(name, std::move(check));
}

Values dim3_values(const Thread& thread) {
  const std::uint64_t a = thread.input() & 0xffffffff;
  const std::uint64_t b = thread.input() >> 32;
  return {{"dim3().x", 1},
          {"dim3().y", 1},
          {"dim3().z", 1},
          {"dim3(a).x", a},
          {"dim3(a).y", 1},
          {"dim3(a).z", 1},
          {"dim3(a, b).x", a},
          {"dim3(a, b).y", b},
          {"dim3(a, b).z", 1},
          {"dim3(a, b, c).x", a},
          {"dim3(a, b, c).y", b},
          {"dim3(a, b, c).z", a ^ b},
          {"x of `dim3 d = a`", a},
          {"z of `dim3 d = a`", 1},
          {"x of a copy", a},
          {"y after assigning it", b ^ 0xffffffff},
          {"sizeof(dim3)", 12},
          {"alignof(dim3)", 4},
          {"whether the members are unsigned", 1}};
}

Values warp_size_values(const Thread& thread) {
  return {{"warpSize", thread.wave_size}, {"the hardware's lane number", thread.lane()}};
}

}  // namespace

Program three_dimensional_grid_program() {
  return Subject{quantities[1], variables}.program(Vendor::amd);
}

Step three_dimensional_grid_step(std::size_t program) {
  const Subject subject{quantities[1], variables};
  return {subject.cases_in(three_dimensions), [=](Session& session, Tally& tally) {
            subject.run_shape(three_dimensions, session, program, tally);
          }};
}

void add_indices(Suite& suite) {
  for (const Form* form : {&variables, &macros, &function, &legacy}) {
    for (const Quantity& quantity : quantities) {
      if (!(quantity.*form->name).empty()) add_index(suite, {quantity, *form});
    }
  }
  add_section(suite, "indices.hip", "dim3",
              {"three unsigned sizes, each 1 unless it is given", "HIP"},
              step_of({"hc_dim3", dim3_values}));
  add_section(
      suite, "indices.hip", "warpSize",
      {"the device's wave size, which is also the period of the hardware's lane numbers", "HIP"},
      step_of({"hc_warpSize", warp_size_values}));
}

}  // namespace hipconform::runtime
