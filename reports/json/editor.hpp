#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "reports/json/json.hpp"

namespace hipconform {

// Changes parts of a JSON text, and leaves its comments, layout and line ends as they are. The
// values that it is given must be counts, strings or containers from root(), and must not overlap.
class JsonEditor {
 public:
  explicit JsonEditor(std::string text);

  const Json& root() const { return root_; }

  void replace(const Json& value, std::string text);
  // Give all the items that go from one container in one call.
  void remove(const Json& container, const std::set<const Json*>& items);
  // Each item gets lines of its own, indented by `indent`.
  void append(const Json& container, const std::vector<std::string>& items, unsigned indent);

  std::string result() const;

 private:
  struct Edit {
    std::size_t end;
    std::string text;
  };

  std::size_t next_token(std::size_t from) const;
  void erase(std::size_t begin, std::size_t end);

  std::string text_;
  Json root_;
  std::multimap<std::size_t, Edit> edits_;  // By where each begins.
};

}  // namespace hipconform
