// Each of these makes one kind of group, and passes it to `use`. It follows the head of wave.hip.
namespace hc {

namespace cg = cooperative_groups;

#if !HC_AMD
constexpr u32 largest_tile = 32;
#elif defined(__AMDGCN_WAVEFRONT_SIZE)
constexpr u32 largest_tile = __AMDGCN_WAVEFRONT_SIZE;
#else
constexpr u32 largest_tile = __has_builtin(__builtin_amdgcn_ballot_w32) ? 32 : 64;
#endif

HC_DEVICE u64 packed(dim3 size) { return size.x | u64(size.y) << 16 | u64(size.z) << 32; }

template <u32 size, class Parent, class Use>
HC_DEVICE u64 tile_of(const Parent& parent, u32 width, Use use) {
  if constexpr (size > 1) {
    if (width < size) return tile_of<size / 2>(parent, width, use);
  }
  return use(cg::tiled_partition<size>(parent));
}

// On NVIDIA, lanes that took the same path need not run together until they have met.
HC_DEVICE cg::coalesced_group converged(Mask mask) {
#if !HC_AMD
  __syncwarp(mask);
#endif
  return cg::coalesced_threads();
}

template <class Use>
HC_DEVICE u64 block(const Lane&, Mask, Use use) {
  return use(cg::this_thread_block());
}

template <class Use>
HC_DEVICE u64 thread(const Lane&, Mask, Use use) {
  return use(cg::this_thread());
}

template <class Use>
HC_DEVICE u64 tile(const Lane& lane, Mask, Use use) {
  return tile_of<largest_tile>(cg::this_thread_block(), lane.width, use);
}

template <class Use>
HC_DEVICE u64 nested_tile(const Lane& lane, Mask, Use use) {
  return tile_of<16>(cg::tiled_partition<32>(cg::this_thread_block()), lane.width, use);
}

template <class Use>
HC_DEVICE u64 dynamic_tile(const Lane& lane, Mask, Use use) {
  return use(cg::tiled_partition(cg::this_thread_block(), lane.width));
}

template <class Use>
HC_DEVICE u64 coalesced(const Lane&, Mask mask, Use use) {
  return use(converged(mask));
}

template <class Use>
HC_DEVICE u64 coalesced_tile(const Lane& lane, Mask mask, Use use) {
  return use(cg::tiled_partition(converged(mask), lane.width));
}

// A vote on a tile of the wrong lanes ends the kernel in an assertion of HIP's, which would leave
// no verdict. Such a tile gives a result that no vote has instead.
template <class Use>
HC_DEVICE u64 voting_coalesced_tile(const Lane& lane, Mask mask, Use use) {
  const cg::coalesced_group parent = converged(mask);
  const auto tile = cg::tiled_partition(parent, lane.width);
#if HC_AMD
  const u32 rank = parent.thread_rank() % lane.width;
  const u32 left = parent.size() - (parent.thread_rank() - rank);
  const bool right =
      tile.thread_rank() == rank && tile.size() == (left < lane.width ? left : lane.width);
  if (__ballot(!right) != 0) return 0xbad0bad0bad0bad0;
#endif
  return use(tile);
}

// The parent's type depends on `Use`, so that headers with no binary_partition can build the rest.
template <class Use>
HC_DEVICE u64 coalesced_partition(const Lane& lane, Mask mask, Use use) {
  return coalesced(lane, mask,
                   [&](auto parent) { return use(binary_partition(parent, lane.group != 0)); });
}

template <class Use>
HC_DEVICE u64 tile_partition(const Lane& lane, Mask mask, Use use) {
  return tile(lane, mask,
              [&](auto parent) { return use(binary_partition(parent, lane.group != 0)); });
}

}  // namespace hc

// [has member]
template <class Group>
__attribute__((device)) auto hc_detect_$NAME$(int)
    -> decltype(static_cast<Group*>(nullptr)->$CALL$, char());
template <class Group>
__attribute__((device)) long hc_detect_$NAME$(long);
