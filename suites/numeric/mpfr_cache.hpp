#pragma once

#include <mpfr.h>

namespace hipconform::numeric {

// MPFR keeps constants such as pi for each thread that calls it, and would leak them.
inline void free_mpfr_cache_at_thread_exit() {
  struct Owner {
    Owner() = default;
    Owner(const Owner&) = delete;
    Owner& operator=(const Owner&) = delete;
    ~Owner() { mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); }
  };
  thread_local const Owner owner;
}

}  // namespace hipconform::numeric
