#include "base/base64.hpp"

#include <boost/beast/core/detail/base64.hpp>

namespace berth {

namespace base64 = boost::beast::detail::base64;

std::string to_base64(std::string_view bytes) {
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

std::optional<std::string> from_base64(std::string text) {
  std::erase_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
  std::string bytes(text.size(), '\0');
  const auto [written, read] = base64::decode(bytes.data(), text.data(), text.size());
  bytes.resize(written);
  // The decoder stops without a word at what it cannot read, and that has to be the padding.
  const bool is_read_whole = text.find_first_not_of('=', read) == std::string::npos;
  if (!is_read_whole || base64::encoded_size(written) != text.size()) return std::nullopt;
  return bytes;
}

}  // namespace berth
