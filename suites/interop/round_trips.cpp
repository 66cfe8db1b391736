#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/random.hpp"
#include "suites/harness/device/buffer.hpp"
#include "suites/interop/sharing.hpp"

namespace hipconform::interop {
namespace {

// The second shows a runtime that copies the object once, when it is registered.
constexpr int rounds = 2;
constexpr std::uint32_t block_threads = 64;
constexpr void* default_stream = nullptr;

// Runs `work` while the runtime, and not OpenGL, has the resource.
void while_mapped(const Runtime& runtime, Resource resource, const std::function<void()>& work) {
  runtime.must(entry::map, 1, &resource, default_stream);
  work();
  runtime.must(entry::unmap, 1, &resource, default_stream);
}

// One way in which data crosses between OpenGL and a kernel.
struct Direction {
  RegisterFlags flags;
  Mismatch mismatch;
  bool from_gl;
  bool to_gl;
};

constexpr std::array<Direction, 3> directions{{
    {read_write, Mismatch::gl_round_trip, true, true},
    {write_discard, Mismatch::kernel_to_gl, false, true},
    {read_only, Mismatch::gl_to_kernel, true, false},
}};

constexpr std::uint32_t buffer_words = 100'003;
constexpr std::size_t buffer_bytes = buffer_words * sizeof(std::uint32_t);

std::vector<std::uint32_t> cross(const Sharing& sharing, Resource resource,
                                 const Direction& direction,
                                 const std::vector<std::uint32_t>& words) {
  Session& session = sharing.session;
  const GlContext& gl = sharing.gl;
  const Buffer<std::uint32_t> source(session.device(), words);
  const Buffer<std::uint32_t> destination(session.device(), buffer_words);
  if (direction.from_gl) {
    gl.call("glBufferSubData", gl::array_buffer, std::size_t{0}, buffer_bytes, words.data());
  }
  while_mapped(sharing.runtime, resource, [&] {
    DeviceAddress mapped = 0;
    std::size_t bytes = 0;
    sharing.runtime.must(entry::mapped_pointer, &mapped, &bytes, resource);
    if (mapped == 0 || bytes < buffer_bytes) {
      throw RuntimeFault(fmt::format("a buffer of {} bytes is mapped as {} bytes at {:#x}",
                                     buffer_bytes, bytes, mapped));
    }
    run_kernel(session.device(), session.kernel("hc_interop_buffer"),
               {{buffer_words / block_threads + 1}, {block_threads}},
               direction.from_gl ? mapped : source.address(),
               direction.to_gl ? mapped : destination.address(), buffer_words, block_threads);
  });
  std::vector<std::uint32_t> results = destination.read();
  if (direction.to_gl) {
    gl.call("glGetBufferSubData", gl::array_buffer, std::size_t{0}, buffer_bytes, results.data());
  }
  gl.require_no_error();
  return results;
}

// Neither is a multiple of any tile or pitch.
constexpr int image_width = 61;
constexpr int image_height = 37;
constexpr std::size_t image_channels = std::size_t{4} * image_width * image_height;

void transform_image(const Sharing& sharing, Resource resource) {
  // hipResourceDesc and CUDA_RESOURCE_DESC, for an array.
  struct {
    int kind = 0;
    void* array = nullptr;
    std::array<std::uint64_t, 16> rest{};
  } description;
  const Runtime& runtime = sharing.runtime;
  runtime.must(entry::mapped_array, &description.array, resource, 0U, 0U);
  std::uint64_t surface = 0;
  runtime.must(entry::create_surface, &surface, &description);
  run_kernel(sharing.session.device(), sharing.session.kernel("hc_interop_image"),
             {{image_height}, {image_width}}, surface);
  runtime.must(entry::destroy_surface, surface);
}

void judge_buffer_round_trip(const Sharing& sharing) {
  Random random(sharing.session.platform().settings.seed);

  for (const Direction& direction : directions) {
    Resource resource = nullptr;
    sharing.runtime.must(entry::register_buffer, &resource, sharing.gl.make_buffer(buffer_bytes),
                         direction.flags);
    for (int round = 1; round <= rounds; ++round) {
      std::vector<std::uint32_t> words(buffer_words);
      std::ranges::generate(words, [&] { return static_cast<std::uint32_t>(random()); });
      const std::vector<std::uint32_t> results = cross(sharing, resource, direction, words);
      for (std::uint32_t at = 0; at < buffer_words; ++at) {
        const auto word = [&] { return fmt::format("in round {}, word {}", round, at); };
        sharing.tally.compare(direction.mismatch, ~words[at] + at, results[at], word, 32);
      }
    }
    sharing.runtime.must(entry::unregister, resource);
  }
}

void judge_image_round_trip(const Sharing& sharing) {
  const GlContext& gl = sharing.gl;
  Resource resource = nullptr;
  sharing.runtime.must(entry::register_image, &resource,
                       gl.make_float_texture(image_width, image_height), gl::texture_2d,
                       as_surface);
  Random random(sharing.session.platform().settings.seed);
  std::vector<float> sent(image_channels);

  for (int round = 1; round <= rounds; ++round) {
    // Small whole numbers, so that the kernel's sums are exact.
    std::ranges::generate(sent, [&] { return static_cast<float>(random() % 1'000'000); });
    gl.call("glTexSubImage2D", gl::texture_2d, 0, 0, 0, image_width, image_height, gl::rgba,
            gl::float_type, sent.data());
    while_mapped(sharing.runtime, resource, [&] { transform_image(sharing, resource); });
    std::vector<float> received(sent.size());
    gl.call("glGetTexImage", gl::texture_2d, 0, gl::rgba, gl::float_type, received.data());
    gl.require_no_error();

    for (std::size_t at = 0; at < sent.size(); ++at) {
      const std::size_t x = at / 4 % image_width;
      const std::size_t y = at / 4 / image_width;
      const std::array<std::size_t, 4> added{x, y, 1, 2};
      const float expected = sent[at ^ 3] + static_cast<float>(added.at(at % 4));
      const auto channel = [&] {
        return fmt::format("in round {}, {} of texel ({}, {})", round, "rgba"[at % 4], x, y);
      };
      sharing.tally.compare(Mismatch::gl_round_trip, std::bit_cast<std::uint32_t>(expected),
                            std::bit_cast<std::uint32_t>(received[at]), channel, 32);
    }
  }
  sharing.runtime.must(entry::unregister, resource);
}

}  // namespace

SharingProcedure buffer_round_trip() {
  return {[](bool) { return directions.size() * rounds * buffer_words; }, judge_buffer_round_trip};
}

SharingProcedure image_round_trip() {
  return {[](bool) { return rounds * image_channels; }, judge_image_round_trip};
}

}  // namespace hipconform::interop
