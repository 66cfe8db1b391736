#pragma once

#include <string_view>

#include "reports/model/report.hpp"

namespace hipconform {

// Hears how a run goes. By itself it does nothing.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  // `header` has no checks yet. To refuse the run, throw.
  virtual void started(const Report& /*header*/, std::string_view /*fallback_reason*/) {}
  // `share` is that of this process's work, by estimated cost.
  virtual void progressed(double /*share*/, std::string_view /*activity*/) {}
  virtual void finished(const CheckResult& /*result*/, std::size_t /*done*/,
                        std::size_t /*total*/) {}
  virtual void remarked(std::string_view /*text*/) {}
};

}  // namespace hipconform
