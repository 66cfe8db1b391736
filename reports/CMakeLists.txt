hip_conform_library(hc_model
  SOURCES model/accuracy.cpp model/conclude.cpp model/consistency.cpp model/counts.cpp model/describe.cpp
          model/ids.cpp model/names.cpp model/units.cpp
  LINKS hc_base)

hip_conform_library(hc_reports
  SOURCES certify/bundle.cpp certify/keys.cpp certify/objections.cpp certify/rules.cpp
          certify/verify.cpp
          compare/diff.cpp compare/fleet.cpp compare/identity.cpp compare/merge.cpp
          gate/coverage.cpp gate/expectations.cpp gate/gate.cpp gate/known_failures.cpp
          gate/must_pass.cpp gate/pin.cpp gate/scope.cpp gate/screening.cpp gate/update.cpp
          gate/verdict.cpp
          json/editor.cpp json/json.cpp json/report_json.cpp json/syntax.cpp
          known/issues.cpp
          render/findings.cpp render/fleet.cpp render/html.cpp render/junit.cpp render/known_issues.cpp
          render/markdown.cpp render/markup.cpp render/terminal.cpp render/terminal_findings.cpp
          render/page/accuracy.cpp render/page/causes.cpp render/page/certificate.cpp
          render/page/checks.cpp render/page/coverage.cpp render/page/frame.cpp render/page/plots.cpp
          render/page/units.cpp
  LINKS hc_model PRIVATE nlohmann_json::nlohmann_json)
hip_conform_embed(hc_reports page_files render/page/page.css render/page/page.js)
file(GLOB lists RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS certify/must-pass/*.txt)
hip_conform_embed(hc_reports must_pass_files ${lists})
hip_conform_embed(hc_reports known_issue_files known/issues.jsonc)
file(GLOB releases RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS expectations/*.jsonc)
hip_conform_embed(hc_reports measured_release_files ${releases})
hip_conform_optimise_lightly(hc_reports)
