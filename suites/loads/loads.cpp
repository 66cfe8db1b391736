
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <random>

#include "reports/io/embedded.hpp"
#include "suites/check/buffer.hpp"
#include "suites/check/suites.hpp"
#include "suites/procedure/source.hpp"
#include "suites/procedure/tally.hpp"

namespace hipconform {

std::span<const EmbeddedFile> loads_files();

namespace {

using golden::low_bits;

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

// These two are as in loads.hip.
constexpr std::uint32_t block_threads = 64;
struct Facts {
  std::uint32_t size;
  std::uint32_t returns_type_from_const;
  std::uint32_t returns_type_from_mutable;
  std::uint32_t char_is_signed;
};

// Values that a load would change if it passed through arithmetic or a narrower type.
std::vector<Bits> edge_values(golden::FloatFormat format) {
  std::vector<Bits> values;
  for (const Bits magnitude : {Bits{0}, Bits{1}, format.smallest_normal() - 1, format.infinity(),
                               format.infinity() + 1, format.nan(), format.sign() - 1}) {
    values.insert(values.end(), {magnitude, magnitude | format.sign()});
  }
  return values;
}

// Each component of an element takes the values of a column in an order of its own. A column has
// every value of a narrow component, or the edge values of a wide one and random others.
std::vector<Bits> components_in_memory(const Element& element, const RunSettings& settings) {
  const bool narrow = element.component_bits <= 16;
  const bool small = settings.depth == Depth::quick && element.component_bits != 16;
  std::mt19937_64 random(settings.seed);
  std::vector<Bits> column;
  if (!narrow) {
    column = edge_values(element.component_bits == 32 ? golden::binary32 : golden::binary64);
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

  std::string id() const { return fmt::format("loads/{}.{}", function_, type_as_word()); }

  Program program() const {
    const std::string source = embedded_text(loads_files(), "loads.hip");
    return {.common = head_of(source),
            .own = section_of(source, "load",
                              {{"KERNEL_NAME", kernel_name()},
                               {"ELEMENT", element_.type},
                               {"COMPONENTS", std::to_string(element_.components)},
                               {"FUNCTION", function_}})};
  }

  CheckResult run(Session& session) const {
    const std::vector<Bits> memory = components_in_memory(element_, session.platform().settings);
    const std::size_t elements = memory.size() / element_.components;
    const auto blocks = static_cast<std::uint32_t>(elements / block_threads);

    Device& device = session.device();
    const Buffer<std::uint8_t> data(device, packed(memory, element_.component_bits / 8));
    const Buffer<Bits> by_thread(device, memory.size());
    const Buffer<Bits> by_block(device, std::size_t{3} * blocks * element_.components);
    const Buffer<Facts> facts_buffer(device, 1);
    Tally tally;
    tally.plan(by_thread.size() + by_block.size());
    run_kernel(device, session.kernel(kernel_name()), {.grid = {blocks}, .block = {block_threads}},
               data.address(), by_thread.address(), by_block.address(), facts_buffer.address());

    const Facts facts = facts_buffer.read().front();
    judge_types(facts, tally);
    const bool is_signed = element_.widening == sign ||
                           (element_.widening == as_plain_char && facts.char_is_signed != 0);
    judge_values(
        by_thread.read(), memory, is_signed, "", [](std::size_t load) { return load; }, tally);
    judge_values(
        by_block.read(), memory, is_signed, " at an address that all lanes share",
        [](std::size_t load) { return load / 3 + load % 3; }, tally);
    return tally.concluded(element_.components == 1 && element_.component_bits <= 16);
  }

 private:
  std::string type_as_word() const {
    std::string word(element_.type);
    std::ranges::replace(word, ' ', '_');
    return word;
  }

  std::string kernel_name() const { return fmt::format("hc_load{}_{}", function_, type_as_word()); }

  void judge_types(const Facts& facts, Tally& tally) const {
    const std::string_view type = element_.type;
    tally.require(facts.size == element_.bytes(), "size",
                  fmt::format("sizeof({}) = {}, expected {}", type, facts.size, element_.bytes()));
    tally.require(facts.returns_type_from_const == 1, "overload",
                  fmt::format("{0}(const {1}*) does not return {1}", function_, type));
    tally.require(facts.returns_type_from_mutable == 1, "overload",
                  fmt::format("{0}({1}*) does not return {1}", function_, type));
  }

  void judge_values(const std::vector<Bits>& loaded, const std::vector<Bits>& memory,
                    bool is_signed, std::string_view where,
                    std::size_t (*element_of_load)(std::size_t), Tally& tally) const {
    const golden::IntegerFormat format{element_.component_bits, is_signed};
    const Bits own_bits = low_bits(format.width);
    for (std::size_t at = 0; at < loaded.size(); ++at) {
      const std::size_t index = element_of_load(at / element_.components);
      const std::size_t component = at % element_.components;
      const Bits stored = memory[index * element_.components + component];
      const Bits expected = format.is_negative(stored) ? stored | ~own_bits : stored;
      const bool own_bits_right = (loaded[at] & own_bits) == stored;
      tally.compare(own_bits_right ? "sign extension" : "value", expected, loaded[at], [&] {
        const std::string member =
            element_.components == 1 ? "" : fmt::format(".{}", "xyzw"[component]);
        return fmt::format("{}((const {}*)p + {}){}{}", function_, element_.type, index, member,
                           where);
      });
    }
  }

  std::string_view function_;
  Element element_;
};

Check load_check(std::string_view function, const Element& element) {
  const Load load(function, element);
  return {.id = load.id(),
          .covers = {std::string(function)},
          .rule = {fmt::format("{0}(const {1}*) returns the {1} at the address, bit for bit, at "
                               "every multiple of its size",
                               function, element.type),
                   "HIP, CUDA"},
          .programs = [load](const Platform&) { return std::vector{load.program()}; },
          .procedure = [load](Session& session) { return load.run(session); },
          .cost = 0.01};
}

}  // namespace

std::vector<Check> loads_checks() {
  std::vector<Check> checks;
  checks.reserve(ldg_elements.size() + 4 * half_elements.size());
  for (const Element& element : ldg_elements) checks.push_back(load_check("__ldg", element));
  for (const char* function : {"__ldg", "__ldca", "__ldcg", "__ldcs"}) {
    for (const Element& element : half_elements) checks.push_back(load_check(function, element));
  }
  return checks;
}

}  // namespace hipconform
