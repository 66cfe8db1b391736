#include "base/sha256.hpp"

#include <fmt/core.h>
#include <openssl/evp.h>

#include <array>
#include <fstream>

#include "base/errors.hpp"

namespace hipconform {
namespace {

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL could not compute a SHA-256 digest");
}

}  // namespace

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  require(context_ && EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr) == 1);
}

Sha256& Sha256::add(std::string_view bytes) {
  require(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1);
  return *this;
}

Sha256& Sha256::add_field(std::string_view bytes) {
  return add(fmt::format("{}:", bytes.size())).add(bytes);
}

std::string Sha256::finish() {
  std::array<unsigned char, 32> digest{};
  require(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1);
  std::string hex;
  for (const unsigned char byte : digest) hex += fmt::format("{:02x}", byte);
  return hex;
}

std::string sha256(std::string_view bytes) { return Sha256().add(bytes).finish(); }

std::string sha256_of_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  Sha256 hash;
  std::array<char, 65536> chunk;
  while (file) {
    file.read(chunk.data(), chunk.size());
    hash.add({chunk.data(), static_cast<std::size_t>(file.gcount())});
  }
  if (!file.eof() || file.bad()) throw InputError("cannot read " + path.string());
  return hash.finish();
}

}  // namespace hipconform
