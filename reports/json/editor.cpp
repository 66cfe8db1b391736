#include "reports/json/editor.hpp"

namespace hipconform {

JsonEditor::JsonEditor(std::string text)
    : text_(std::move(text)), root_(parse_json(text_, JsonComments::allowed)) {}

void JsonEditor::replace(const Json& value, std::string text) {
  edits_.emplace(value.begin, Edit{value.end, std::move(text)});
}

void JsonEditor::remove(const Json& container, const std::set<const Json*>& items) {
  bool kept_later = false;
  for (std::size_t index = container.items.size(); index-- > 0;) {
    const Json& item = container.items[index];
    const bool goes = items.contains(&item);
    const std::size_t comma = next_token(item.end);
    const bool comma_goes = text_[comma] == ',' && (goes || !kept_later);
    const bool together = goes && comma_goes && comma == item.end;
    if (goes) erase(item.item_begin, together ? comma + 1 : item.end);
    if (comma_goes && !together) edits_.emplace(comma, Edit{comma + 1, ""});
    kept_later |= !goes;
  }
}

void JsonEditor::append(const Json& container, const std::vector<std::string>& items,
                        unsigned indent) {
  if (items.empty()) return;
  if (!container.items.empty()) {
    edits_.emplace(container.items.back().end, Edit{container.items.back().end, ","});
  }
  const std::string line_end = text_.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  const std::string new_line = line_end + std::string(indent, ' ');
  std::string added;
  for (const std::string& item : items) {
    added += added.empty() ? new_line : "," + new_line;
    for (const char c : item) added += c == '\n' ? new_line : std::string(1, c);
  }
  added += new_line.substr(0, new_line.size() - 2);
  const std::size_t bracket = container.end - 1;
  edits_.emplace(text_.find_last_not_of(" \t\r\n", bracket - 1) + 1, Edit{bracket, added});
}

std::string JsonEditor::result() const {
  std::string out;
  std::size_t copied = 0;
  for (const auto& [begin, edit] : edits_) {
    out.append(text_, copied, begin - copied).append(edit.text);
    copied = edit.end;
  }
  return out.append(text_, copied);
}

// The text has been parsed, so every comment ends and a token follows.
std::size_t JsonEditor::next_token(std::size_t from) const {
  std::size_t at = text_.find_first_not_of(" \t\r\n", from);
  while (text_[at] == '/') {
    at = text_[at + 1] == '/' ? text_.find_first_of("\r\n", at) : text_.find("*/", at + 2) + 2;
    at = text_.find_first_not_of(" \t\r\n", at);
  }
  return at;
}

// Takes the line too, if nothing else is on it.
void JsonEditor::erase(std::size_t begin, std::size_t end) {
  const std::size_t before = text_.find_last_not_of(" \t", begin - 1);
  const std::size_t after = text_.find_first_not_of(" \t\r", end);
  const bool alone = text_[before] == '\n' && text_[after] == '\n';
  edits_.emplace(alone ? before + 1 : begin, Edit{alone ? after + 1 : end, ""});
}

}  // namespace hipconform
