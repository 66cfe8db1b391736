hip_conform_library(hc_io SOURCES io/files.cpp io/sha256.cpp LINKS OpenSSL::Crypto)
hip_conform_library(hc_model SOURCES model/conclude.cpp model/text.cpp)
hip_conform_library(hc_reports
  SOURCES json/editor.cpp json/json.cpp json/report_json.cpp json/syntax.cpp
          gate/expectations.cpp gate/facts.cpp gate/pin.cpp gate/scope.cpp gate/update.cpp
          gate/verdict.cpp
          render/findings.cpp render/plain_text.cpp render/terminal.cpp
  LINKS hc_io hc_model PRIVATE nlohmann_json::nlohmann_json)

# What is done with a report after its run.
hip_conform_library(hc_report_tools
  SOURCES certify/bundle.cpp certify/keys.cpp certify/rules.cpp certify/verify.cpp
          compare/diff.cpp compare/identity.cpp compare/merge.cpp
          render/html.cpp render/junit.cpp render/markdown.cpp render/markup.cpp
          render/page/checks.cpp render/page/coverage.cpp render/page/plots.cpp
  LINKS hc_reports)
hip_conform_embed(hc_report_tools page_files render/page/page.css render/page/page.js)
hip_conform_embed(hc_report_tools must_pass_files certify/must-pass/1.txt)
