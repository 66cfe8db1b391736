#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hipconform {

class ThreadPool {
 public:
  using Task = std::function<void(std::size_t begin, std::size_t end)>;

  // The caller of for_ranges() is one of the `threads`.
  explicit ThreadPool(unsigned threads);
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  unsigned size() const { return static_cast<unsigned>(helpers_.size()) + 1; }

  // Runs `task` on ranges of at most `grain` that together make up [0, count), and waits for them.
  // Rethrows an exception from a task. The caller runs `meanwhile` before it takes any range.
  void for_ranges(std::size_t count, std::size_t grain, const Task& task,
                  const std::function<void()>& meanwhile = {});

 private:
  void help();
  void take_ranges(const std::function<void()>& first = {});

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable drained_;
  const Task* task_ = nullptr;  // Null between calls.
  std::size_t count_ = 0;
  std::size_t grain_ = 1;
  std::atomic<std::size_t> next_ = 0;
  unsigned busy_ = 0;
  bool closing_ = false;
  std::exception_ptr failure_;
  std::vector<std::jthread> helpers_;  // Last, so that they are joined first.
};

}  // namespace hipconform
