#pragma once

#include <map>
#include <optional>
#include <string>

#include "http/server.hpp"
#include "server/database.hpp"

namespace berth::server {

/// 256 random bits, in hexadecimal.
std::string new_token();
std::string digest_of(std::string_view token);

/// Who sent a request.
struct Caller {
  bool is_administrator() const { return host.empty(); }

  /// The one node that it may act for.
  std::string host;
};

/// The certificate authority, the administrator's token, and a token for each host. Of a host's, only
/// a digest is kept. A change is saved before it takes effect, and throws Error if it cannot be.
class Credentials {
 public:
  explicit Credentials(Database& database);

  const http::Identity& authority() const { return authority_; }
  const std::string& administrator_token() const { return administrator_token_; }
  /// Sorted.
  std::vector<std::string> hosts() const;

  /// From an Authorization header. Absent for a token that is missing, wrong or revoked.
  std::optional<Caller> authenticate(std::string_view authorization) const;
  /// A new token for `host`, in place of any that it had.
  std::string admit(const std::string& host);
  /// Throws NotFound.
  void revoke(const std::string& host);

  Value kubeconfig(const std::string& url, const Caller& caller, const std::string& token) const;

 private:
  Database& database_;
  http::Identity authority_;
  std::string administrator_token_;
  /// By the digest of the token, so that the time of a look-up tells nothing about any token.
  std::map<std::string, Caller> callers_;
};

}  // namespace berth::server
