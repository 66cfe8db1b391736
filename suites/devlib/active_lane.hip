// Each thread has `steps`, from 0 to 3, and a record of six words. The host fills the records with
// poison, which stays wherever a thread does not pass.
HC_KERNEL void hc_active_lane(const hc::u32* all_steps, hc::u32* records, hc::u32 block_size) {
  const hc::u32 thread = hc::block_x() * block_size + hc::thread_x();
  const hc::u32 steps = all_steps[thread];
  hc::u32* record = records + 6 * thread;

  record[0] = __ockl_activelane_u32();
  if (steps % 2 == 1) record[1] = __ockl_activelane_u32();
#pragma nounroll
  for (hc::u32 step = 0; step < steps; ++step) record[2 + step] = __ockl_activelane_u32();
  record[5] = __ockl_activelane_u32();
}
