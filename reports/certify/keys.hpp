#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct evp_pkey_st;

namespace hipconform {

// An Ed25519 key from a PEM file, as `openssl genpkey` and `openssl pkey -pubout` write them.
class Key {
 public:
  // These throw InputError.
  static Key read_private(const std::filesystem::path& path, const std::string& passphrase = "");
  static Key read_public(const std::filesystem::path& path);

  std::string sign(std::string_view message) const;  // 64 bytes. Needs a private key.
  bool has_signed(std::string_view message, std::string_view signature) const;

  // The SHA-256 of the public key in DER.
  std::string fingerprint() const;

 private:
  Key(evp_pkey_st* key, const std::filesystem::path& path);

  std::shared_ptr<evp_pkey_st> key_;
};

}  // namespace hipconform
