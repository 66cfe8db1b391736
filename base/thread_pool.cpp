#include "base/thread_pool.hpp"

#include <algorithm>
#include <utility>

namespace hipconform {

ThreadPool::ThreadPool(unsigned threads) {
  for (unsigned i = 1; i < threads; ++i) helpers_.emplace_back([this] { help(); });
}

ThreadPool::~ThreadPool() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  posted_.notify_all();
}

void ThreadPool::for_ranges(std::size_t count, std::size_t grain, const Task& task,
                            const std::function<void()>& meanwhile) {
  if (count <= grain && !meanwhile) {
    if (count > 0) task(0, count);
    return;
  }
  std::unique_lock lock(mutex_);
  task_ = &task;
  count_ = count;
  grain_ = grain;
  next_ = 0;
  lock.unlock();
  posted_.notify_all();
  take_ranges(meanwhile);
  lock.lock();
  drained_.wait(lock, [this] { return busy_ == 0; });
  task_ = nullptr;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::help() {
  std::unique_lock lock(mutex_);
  for (;;) {
    posted_.wait(lock, [this] { return closing_ || (task_ != nullptr && next_ < count_); });
    if (closing_) return;
    ++busy_;
    lock.unlock();
    take_ranges();
    lock.lock();
    if (--busy_ == 0) drained_.notify_one();
  }
}

void ThreadPool::take_ranges(const std::function<void()>& first) {
  try {
    if (first) first();
    for (std::size_t begin = 0; (begin = next_.fetch_add(grain_)) < count_;) {
      (*task_)(begin, std::min(begin + grain_, count_));
    }
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    failure_ = std::current_exception();
    next_ = count_;
  }
}

}  // namespace hipconform
