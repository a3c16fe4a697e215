#pragma once

#include "http/message.hpp"
#include "rest/http.hpp"
#include "server/credentials.hpp"

// A SelfSubjectAccessReview asks "may I?". k9s sends one before it shows or does anything.
namespace berth::server {

bool is_access_review(const http::Request& request);
/// The administrator may do anything. Throws Error for a host, which may not ask.
Response review_access(const Caller& caller, const http::Request& request);

}  // namespace berth::server
