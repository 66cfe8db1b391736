#include "reports/certify/keys.hpp"

#include <openssl/evp.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/sha256.hpp"

namespace hipconform {
namespace {

constexpr std::size_t signature_bytes = 64;
constexpr std::size_t largest_key_file = 65536;

using Context = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

// OpenSSL takes the last argument as the passphrase, and so never asks at the terminal.
EVP_PKEY* read_pem(decltype(&PEM_read_bio_PUBKEY) reader, const std::string& pem,
                   std::string passphrase) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> source(
      BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  return reader(source.get(), nullptr, nullptr, passphrase.data());
}

}  // namespace

Key::Key(EVP_PKEY* key, const std::filesystem::path& path) : key_(key, EVP_PKEY_free) {
  if (EVP_PKEY_get_base_id(key) != EVP_PKEY_ED25519) {
    throw InputError(path.string() +
                     " is not an Ed25519 key; make one with: openssl genpkey -algorithm ed25519");
  }
}

Key Key::read_private(const std::filesystem::path& path, const std::string& passphrase) {
  const std::string pem = read_file(path, largest_key_file);
  if (EVP_PKEY* key = read_pem(PEM_read_bio_PrivateKey, pem, passphrase)) return {key, path};
  throw InputError(path.string() +
                   (pem.find("ENCRYPTED") == std::string::npos
                        ? " holds no private key in PEM form"
                        : " is encrypted, and --passphrase-file is missing or wrong"));
}

Key Key::read_public(const std::filesystem::path& path) {
  const std::string pem = read_file(path, largest_key_file);
  if (pem.find("BEGIN PUBLIC KEY") != std::string::npos) {
    if (EVP_PKEY* key = read_pem(PEM_read_bio_PUBKEY, pem, "")) return {key, path};
  }
  throw InputError(path.string() +
                   " holds no public key in PEM form; `openssl pkey -pubout` gives one");
}

std::string Key::sign(std::string_view message) const {
  const Context context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  std::string signature(signature_bytes, '\0');
  std::size_t size = signature.size();
  if (EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key_.get()) != 1 ||
      EVP_DigestSign(context.get(), reinterpret_cast<unsigned char*>(signature.data()), &size,
                     bytes_of(message), message.size()) != 1) {
    throw std::runtime_error("OpenSSL could not sign");
  }
  return signature;
}

bool Key::has_signed(std::string_view message, std::string_view signature) const {
  const Context context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  return EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key_.get()) == 1 &&
         EVP_DigestVerify(context.get(), bytes_of(signature), signature.size(), bytes_of(message),
                          message.size()) == 1;
}

std::string Key::fingerprint() const {
  const int size = i2d_PUBKEY(key_.get(), nullptr);
  if (size <= 0) throw std::runtime_error("OpenSSL could not encode the public key");
  std::string der(static_cast<std::size_t>(size), '\0');
  auto* cursor = reinterpret_cast<unsigned char*>(der.data());
  i2d_PUBKEY(key_.get(), &cursor);
  return sha256(der);
}

}  // namespace hipconform
