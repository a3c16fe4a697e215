#include "http/message.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "api/error.hpp"
#include "api/text.hpp"

namespace berth::http {
namespace {

std::optional<std::string> unescape(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '%') {
      plain += text[at];
      continue;
    }
    const std::string_view digits = text.substr(at + 1, 2);
    unsigned char byte = 0;
    if (std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin() != 2)
      return std::nullopt;
    plain += static_cast<char>(byte);
    at += 2;
  }
  return plain;
}

std::pair<std::string_view, std::string_view> cut(std::string_view text, char separator) {
  const std::size_t at = text.find(separator);
  return {text.substr(0, at), at == std::string_view::npos ? "" : text.substr(at + 1)};
}

}  // namespace

std::string_view Request::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::string_view() : found->second;
}

bool parse_target(std::string_view target, Request& request) {
  const auto [written_path, query] = cut(target, '?');
  const auto path = unescape(written_path);
  if (!path || !path->starts_with('/')) return false;
  request.path = *path;
  for (std::string& pair : split(query, "&")) {
    std::replace(pair.begin(), pair.end(), '+', ' ');
    const auto [written_name, written_value] = cut(pair, '=');
    const auto name = unescape(written_name);
    const auto value = unescape(written_value);
    if (!name || !value) return false;
    if (!name->empty()) request.query.emplace(*name, *value);
  }
  return true;
}

Address Address::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  std::string_view host = text.substr(0, colon);
  const std::int64_t port =
      colon == std::string_view::npos ? -1 : parse_integer(text.substr(colon + 1)).value_or(-1);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (host.empty() || port < 0 || port > 65535) {
    throw Error(fmt::format("\"{}\" is not an address and a port, such as 127.0.0.1:6443", text));
  }
  return {std::string(host), static_cast<int>(port)};
}

std::string Address::text() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

}  // namespace berth::http
