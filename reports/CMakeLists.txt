hip_conform_library(hc_io SOURCES io/files.cpp io/sha256.cpp LINKS OpenSSL::Crypto)
hip_conform_library(hc_model SOURCES model/conclude.cpp model/text.cpp)
hip_conform_library(hc_reports
  SOURCES json/editor.cpp json/json.cpp json/report_json.cpp json/syntax.cpp
          gate/expectations.cpp gate/facts.cpp gate/pin.cpp gate/scope.cpp gate/update.cpp
          gate/verdict.cpp
          render/findings.cpp render/plain_text.cpp render/terminal.cpp
  LINKS hc_io hc_model PRIVATE nlohmann_json::nlohmann_json)
