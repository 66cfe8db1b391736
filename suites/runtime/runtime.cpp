#include "suites/runtime/runtime.hpp"

#include "embedded/runtime_files.hpp"

namespace hipconform::runtime {

std::string_view source_file(std::string_view name) { return embedded_text(runtime_files(), name); }

Program program_of(std::string_view file, std::string_view section, const Substitutions& values) {
  Program program{.own = TextTemplate(source_file(file)).section(section, values)};
  for (const char* name :
       {"runtime_layout.h", "exercise.hip", "indices.hip", "features.hip", "qualifiers.hip"}) {
    program.common += TextTemplate(source_file(name)).head();
  }
  return program;
}

Check& add_section(Suite& suite, std::string_view file, const std::string& name, Rule rule,
                   Step step) {
  return suite.add(
      name, {.covers = {suite.covered(name)},
             .rule = std::move(rule),
             .programs = [=](const Platform&) { return std::vector{program_of(file, name)}; },
             .procedure = std::bind_front(run_step, std::move(step)),
             .cost = 0.005});
}

Suite make_suite() {
  Suite suite("runtime", {.header = &header::hip_runtime});
  add_indices(suite);
  add_features(suite);
  add_qualifiers(suite);
  add_host_checks(suite);
  return suite;
}

}  // namespace hipconform::runtime
