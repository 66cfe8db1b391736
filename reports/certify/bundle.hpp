#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reports/certify/keys.hpp"
#include "reports/certify/objections.hpp"
#include "reports/certify/rules.hpp"
#include "reports/render/html.hpp"

namespace hipconform {

// A bundle is a folder of files: see docs/certification.md. Here they are by name.
using BundleFiles = std::map<std::string, std::string>;

// What a bundle needs beside the run.
struct Submission {
  std::string vendor;
  std::optional<std::string> waivers;  // The text of the file.
  ApiCoverage api;
};

struct Bundle {
  BundleFiles files;
  Verdict verdict;
  std::vector<FeatureSupport> features;
};

// Throws InputError if the run cannot be certified. One that does not conform gets a bundle that
// says so.
Bundle make_bundle(const Report& report, const Submission& submission, const Key& key);

// As the statement lists them.
Json features_json(const std::vector<FeatureSupport>& features);

// Adds the manifest and the signature of the other files.
void seal(BundleFiles& files, const Key& key);

// Throws InputError now if write_bundle() would fail later, or would replace something.
void require_room_for_bundle(const std::filesystem::path& folder);
void write_bundle(const std::filesystem::path& folder, const BundleFiles& files);

struct Verification {
  std::vector<std::string> faults;  // If there are any, the rest is not to be believed.
  std::string vendor;
  std::uint64_t must_pass_version = 0;
  Report report;
  Verdict verdict;
  std::vector<FeatureSupport> features;
};

// These throw InputError only if there is no bundle to judge, or it needs a newer release.
Verification verify_bundle(const BundleFiles& files, const Key& key);
Verification verify_bundle(const std::filesystem::path& folder, const Key& key);

}  // namespace hipconform
