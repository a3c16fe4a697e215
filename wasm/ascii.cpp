// The C library's regular expressions ask these about each byte. In the C locale, which is the only one here,
// no byte beyond ASCII is a letter or a sign. The library's own functions would bring in tables for all of
// Unicode.

#include <cctype>
#include <cwchar>

namespace {

bool is_ascii(std::wint_t character) { return static_cast<unsigned>(character) < 0x80; }

}  // namespace

extern "C" {

int iswalpha(std::wint_t character) { return is_ascii(character) ? std::isalpha(character) : 0; }

int iswpunct(std::wint_t character) { return is_ascii(character) ? std::ispunct(character) : 0; }

std::wint_t towlower(std::wint_t character) {
  return is_ascii(character) ? std::tolower(character) : character;
}

std::wint_t towupper(std::wint_t character) {
  return is_ascii(character) ? std::toupper(character) : character;
}

}  // extern "C"
