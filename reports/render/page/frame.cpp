#include "embedded/page_files.hpp"
#include "reports/render/page/parts.hpp"

namespace hipconform {

Markup page_file(const std::string& name) {
  return Markup::trusted(std::string(embedded_text(page_files(), "render/page/" + name)));
}

std::string whole_page(const std::string& title, const Markup& body) {
  return Markup(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>{}</style></head>
<body>{}</body></html>
)",
                title, page_file("page.css"), body)
      .source();
}

}  // namespace hipconform
