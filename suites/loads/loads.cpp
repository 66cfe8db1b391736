#include "suites/loads/loads.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "base/text_template.hpp"
#include "embedded/loads_files.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/harness/device/shared_types.hpp"
#include "suites/harness/tally.hpp"
#include "suites/numeric/inputs/special_values.hpp"

// After the types that it uses.
#include "suites/loads/loads_layout.h"

namespace hipconform::loads {
namespace {

using numeric::low_bits;

enum class Widening { zeros, sign, as_plain_char };

struct Element {
  std::string_view type;
  unsigned component_bits;
  unsigned components;
  Widening widening;  // Floating-point components come back as bits.

  unsigned bytes() const { return component_bits / 8 * components; }
};

using enum Widening;

constexpr auto ldg_elements = std::to_array<Element>({
    {"char", 8, 1, as_plain_char},
    {"signed char", 8, 1, sign},
    {"char2", 8, 2, sign},
    {"char4", 8, 4, sign},
    {"unsigned char", 8, 1, zeros},
    {"uchar2", 8, 2, zeros},
    {"uchar4", 8, 4, zeros},
    {"short", 16, 1, sign},
    {"short2", 16, 2, sign},
    {"short4", 16, 4, sign},
    {"unsigned short", 16, 1, zeros},
    {"ushort2", 16, 2, zeros},
    {"int", 32, 1, sign},
    {"int2", 32, 2, sign},
    {"int4", 32, 4, sign},
    {"unsigned int", 32, 1, zeros},
    {"uint2", 32, 2, zeros},
    {"uint4", 32, 4, zeros},
    {"long", 64, 1, sign},
    {"unsigned long", 64, 1, zeros},
    {"long long", 64, 1, sign},
    {"longlong2", 64, 2, sign},
    {"unsigned long long", 64, 1, zeros},
    {"ulonglong2", 64, 2, zeros},
    {"float", 32, 1, zeros},
    {"float2", 32, 2, zeros},
    {"float4", 32, 4, zeros},
    {"double", 64, 1, zeros},
    {"double2", 64, 2, zeros},
});
constexpr auto half_elements =
    std::to_array<Element>({{"__half", 16, 1, zeros}, {"__half2", 16, 2, zeros}});

// Each component of an element takes the values of a column in an order of its own. A column has
// every value of a narrow component, or the edge values of a wide one and random others.
std::vector<Bits> components_in_memory(const Element& element, const RunSettings& settings) {
  const bool narrow = element.component_bits <= 16;
  const bool small = settings.depth == Depth::quick && element.component_bits != 16;
  Random random(settings.seed);
  std::vector<Bits> column;
  if (!narrow) {
    column =
        inputs::special_values(element.component_bits == 32 ? numeric::binary32 : numeric::binary64,
                               inputs::SpecialSet::encodings);
  }
  while (column.size() < (small ? 8192 : 65536)) {
    column.push_back((narrow ? column.size() : random()) & low_bits(element.component_bits));
  }
  std::vector<Bits> components(column.size() * element.components);
  for (unsigned component = 0; component < element.components; ++component) {
    std::ranges::shuffle(column, random);
    for (std::size_t index = 0; index < column.size(); ++index) {
      components[index * element.components + component] = column[index];
    }
  }
  return components;
}

std::vector<std::uint8_t> packed(const std::vector<Bits>& components, std::size_t bytes_each) {
  std::vector<std::uint8_t> bytes(components.size() * bytes_each);
  for (std::size_t index = 0; index < components.size(); ++index) {
    std::memcpy(&bytes[index * bytes_each], &components[index], bytes_each);
  }
  return bytes;
}

// One overload.
class Load {
 public:
  Load(std::string_view function, const Element& element)
      : function_(function), element_(element) {}

  std::string name() const { return fmt::format("{}.{}", function_, type_as_word()); }

  Program program() const {
    const TextTemplate source(embedded_text(loads_files(), "loads.hip"));
    return {.common = std::string(embedded_text(loads_files(), "loads_layout.h")) + source.head(),
            .own = source.section("load", {{"NAME", kernel_name()},
                                           {"ELEMENT", std::string(element_.type)},
                                           {"COMPONENTS", std::to_string(element_.components)},
                                           {"FUNCTION", std::string(function_)}})};
  }

  CheckResult run(Session& session) const {
    const std::vector<Bits> memory = components_in_memory(element_, session.platform().settings);
    const std::size_t elements = memory.size() / element_.components;
    const auto blocks = static_cast<std::uint32_t>(elements / hc::load_block_threads);

    Device& device = session.device();
    const Buffer<std::uint8_t> data(device, packed(memory, element_.component_bits / 8));
    const Buffer<Bits> by_thread(device, memory.size());
    const Buffer<Bits> by_block(device, std::size_t{3} * blocks * element_.components);
    const Buffer<hc::LoadTypes> types_buffer(device, 1);
    Tally tally(cases_of_types + by_thread.size() + by_block.size());
    run_kernel(device, session.kernel(kernel_name()),
               {.grid = {blocks}, .block = {hc::load_block_threads}}, data.address(),
               by_thread.address(), by_block.address(), types_buffer.address());

    const hc::LoadTypes types = types_buffer.read().front();
    judge_types(types, tally);
    const bool is_signed = element_.widening == sign ||
                           (element_.widening == as_plain_char && types.char_is_signed != 0);
    judge_values(
        by_thread.read(), memory, is_signed, "", [](std::size_t load) { return load; }, tally);
    judge_values(
        by_block.read(), memory, is_signed, " at an address that all lanes share",
        [](std::size_t load) { return load / 3 + load % 3; }, tally);
    return tally.concluded(element_.components == 1 && element_.component_bits <= 16);
  }

 private:
  static constexpr std::uint64_t cases_of_types = 3;

  std::string type_as_word() const {
    std::string word(element_.type);
    std::ranges::replace(word, ' ', '_');
    return word;
  }

  std::string kernel_name() const { return fmt::format("hc_load{}_{}", function_, type_as_word()); }

  void judge_types(const hc::LoadTypes& types, Tally& tally) const {
    const std::string_view type = element_.type;
    tally.require(types.size == element_.bytes(), Mismatch::size,
                  fmt::format("sizeof({}) = {}, expected {}", type, types.size, element_.bytes()));
    tally.require(types.returns_type_from_const == 1, Mismatch::overload,
                  fmt::format("{0}(const {1}*) does not return {1}", function_, type));
    tally.require(types.returns_type_from_mutable == 1, Mismatch::overload,
                  fmt::format("{0}({1}*) does not return {1}", function_, type));
  }

  void judge_values(const std::vector<Bits>& loaded, const std::vector<Bits>& memory,
                    bool is_signed, std::string_view where,
                    std::size_t (*element_of_load)(std::size_t), Tally& tally) const {
    const numeric::IntegerFormat format{element_.component_bits, is_signed};
    const Bits own_bits = low_bits(format.width);
    for (std::size_t at = 0; at < loaded.size(); ++at) {
      const std::size_t index = element_of_load(at / element_.components);
      const std::size_t component = at % element_.components;
      const Bits stored = memory[index * element_.components + component];
      const Bits expected = format.is_negative(stored) ? stored | ~own_bits : stored;
      const bool own_bits_right = (loaded[at] & own_bits) == stored;
      tally.compare(own_bits_right ? Mismatch::sign_extension : Mismatch::value, expected,
                    loaded[at], [&] {
                      const std::string member =
                          element_.components == 1 ? "" : fmt::format(".{}", "xyzw"[component]);
                      return fmt::format("{}((const {}*)p + {}){}{}", function_, element_.type,
                                         index, member, where);
                    });
    }
  }

  std::string_view function_;
  Element element_;
};

void add_load(Suite& suite, const Header& header, std::string_view function,
              const Element& element) {
  const Load load(function, element);
  suite.add(
      load.name(),
      {.covers = {{&header, std::string(function), fmt::format("{0}(const {0}*)", element.type)}},
       .rule = {fmt::format("{0}(const {1}*) returns the {1} at the address, bit for bit, at "
                            "every multiple of its size",
                            function, element.type),
                "HIP, CUDA"},
       .programs = [load](const Platform&) { return std::vector{load.program()}; },
       .procedure = [load](Session& session) { return load.run(session); },
       .cost = 0.01});
}

}  // namespace

Suite make_suite() {
  Suite suite("loads", {.needed_headers = {&header::hip_fp16}});
  for (const Element& element : ldg_elements) add_load(suite, header::hip_ldg, "__ldg", element);
  for (const char* function : {"__ldg", "__ldca", "__ldcg", "__ldcs"}) {
    for (const Element& element : half_elements)
      add_load(suite, header::hip_fp16, function, element);
  }
  return suite;
}

}  // namespace hipconform::loads
