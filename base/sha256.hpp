#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace hipconform {

// Digests are 64 lower-case hex digits.
class Sha256 {
 public:
  Sha256();
  Sha256& add(std::string_view bytes);
  // Adds the length too, so that different lists of fields never run together into the same bytes.
  Sha256& add_field(std::string_view bytes);
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

std::string sha256(std::string_view bytes);
std::string sha256_of_file(const std::filesystem::path& path);

}  // namespace hipconform
