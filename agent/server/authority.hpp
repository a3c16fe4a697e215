#pragma once

#include <span>
#include <string>

#include "http/server.hpp"

// The server's own certificate authority.
namespace berth::server {

http::Identity new_authority();
/// A certificate for a server that is reached by any of these host names and IP addresses.
http::Identity issue_certificate(const http::Identity& authority, std::span<const std::string> names);

}  // namespace berth::server
