#pragma once

#include <memory>
#include <optional>
#include <string>

#include "http/server.hpp"

// HTTP/1.1 as bytes, apart from any socket.
namespace berth::http {

/// Reads one request, from as many pieces as it comes in.
class RequestReader {
 public:
  explicit RequestReader(const Limits& limits);
  ~RequestReader();

  /// Takes what it can from the front of `input`, and pauses at the end of the headers.
  void read(std::string& input);
  bool has_headers() const;
  bool is_done() const;
  bool keeps_alive() const;

  Request request;
  /// Set once the request has proved malformed or too large.
  std::optional<Reply> refusal;

 private:
  struct Parser;

  Limits limits_;
  std::unique_ptr<Parser> parser_;
};

/// The status line and the headers.
std::string head_of(const Reply& reply, bool keeps_alive);
/// One piece of a stream. An empty one ends it.
std::string chunk_of(std::string_view bytes);

}  // namespace berth::http
