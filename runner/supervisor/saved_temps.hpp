#pragma once

#include <filesystem>
#include <map>

#include "runner/jit/build_queue.hpp"
#include "runner/jit/compile_job.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace hipconform {

// What --save-temps keeps: docs/running.md has the layout. With no folder it keeps nothing.
class SavedTemps {
 public:
  SavedTemps() = default;
  // Throws InputError if the folder cannot be written.
  SavedTemps(std::filesystem::path folder, const Toolchain& toolchain);

  // One call of the compiler, for the programs with these numbers.
  void save(const BuildQueue::Batch& programs, const CompileJob& job, const BuildOutcome& outcome);

  // Lists the units that hold these programs under the check's id.
  void list(const std::string& id, const std::vector<std::size_t>& programs);

 private:
  std::filesystem::path folder_;
  std::map<std::size_t, std::string> units_;  // By program.
};

}  // namespace hipconform
