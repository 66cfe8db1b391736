// The device library has this function whether or not the headers still declare it.
extern "C" __attribute__((device, const)) unsigned __ockl_sad_u32(unsigned, unsigned, unsigned);
