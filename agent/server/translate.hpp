#pragma once

#include "http/message.hpp"
#include "rest/http.hpp"

// Between the bytes of HTTP and the values of the API.
namespace berth::server {

/// Throws Error if the body cannot be read as its Content-Type says.
Request to_request(const http::Request& request);
http::Reply to_reply(const Response& response);

}  // namespace berth::server
