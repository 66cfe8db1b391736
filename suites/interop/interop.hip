// Kernels whose results depend both on what OpenGL wrote and on where it wrote it.

// [image support]
#if defined(__HIP_NO_IMAGE_SUPPORT) && __HIP_NO_IMAGE_SUPPORT
#define HC_HAS_IMAGES false
#else
#define HC_HAS_IMAGES true
#endif

// [buffer]
HC_KERNEL void hc_interop_buffer(const hc::u32* from, hc::u32* to, hc::u32 words,
                                 hc::u32 block_threads) {
  const hc::u32 at = hc::block_x() * block_threads + hc::thread_x();
  if (at < words) to[at] = ~from[at] + at;
}

// [image]
#if defined(HC_NVIDIA)
using hipSurfaceObject_t = cudaSurfaceObject_t;
#endif

// A block is a row. Surface functions take x in bytes.
HC_KERNEL void hc_interop_image(hipSurfaceObject_t image) {
  const int x = hc::thread_x(), y = hc::block_x();
  float4 texel;
  surf2Dread(&texel, image, x * int(sizeof(float4)), y);
  surf2Dwrite(make_float4(texel.w + x, texel.z + y, texel.y + 1, texel.x + 2), image,
              x * int(sizeof(float4)), y);
}
