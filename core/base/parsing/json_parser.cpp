#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <cmath>
#include <cstdlib>

#include "base/parsing/parsers.hpp"
#include "base/parsing/scalars.hpp"
#include "base/text.hpp"

namespace berth {
namespace {

/// A RapidJSON stream that counts lines. The names are those that RapidJSON calls.
struct Cursor {
  using Ch = char;

  char Peek() const { return at == end ? '\0' : *at; }
  char Take() {
    if (at == end) return '\0';
    if (*at == '\n') ++line;
    return *at++;
  }
  /// An error is placed by `line`, and nothing is written.
  static std::size_t Tell() { return 0; }
  static char* PutBegin() { return nullptr; }
  static void Put(char /*letter*/) {}
  static std::size_t PutEnd(const char* /*start*/) { return 0; }

  const char* at;
  const char* end;
  int line;
};

/// As in Go, an escape for half a surrogate pair reads as the replacement character.
struct WellFormedUtf8 : rapidjson::UTF8<> {
  static void Encode(auto& output, unsigned code_point) {
    const bool is_surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    UTF8::Encode(output, is_surrogate ? 0xFFFD : code_point);
  }
};

class Handler : public rapidjson::BaseReaderHandler<WellFormedUtf8, Handler> {
 public:
  Handler(const Cursor& cursor, const DocumentSink& sink) : cursor_(cursor), builder_(sink) {}

  bool Null() { return scalar({}); }
  bool Bool(bool value) { return scalar(value); }
  /// `digits` ends in a zero byte.
  bool RawNumber(const char* digits, unsigned length, bool /*is_passing*/) {
    if (const auto integer = parse_integer({digits, length})) return scalar(*integer);
    const double real = std::strtod(digits, nullptr);
    return std::isfinite(real) && scalar(number_from(real));
  }
  bool String(const char* text, unsigned length, bool /*is_passing*/) {
    return scalar(std::string_view(text, length));
  }
  bool Key(const char* name, unsigned length, bool /*is_passing*/) {
    builder_.key({name, length}, cursor_.line);
    return true;
  }
  bool StartObject() { return open(Value::Type::Map); }
  bool StartArray() { return open(Value::Type::Array); }
  bool EndObject(unsigned /*size*/) { return close(); }
  bool EndArray(unsigned /*size*/) { return close(); }

 private:
  bool scalar(Value value) {
    builder_.add_scalar(std::move(value), cursor_.line);
    return true;
  }
  bool open(Value::Type type) {
    builder_.open(type, cursor_.line);
    return true;
  }
  bool close() {
    builder_.add(builder_.close());
    return true;
  }

  const Cursor& cursor_;
  Builder builder_;
};

bool is_overflow(rapidjson::ParseErrorCode code) {
  // The handler stops the parser for nothing else.
  return code == rapidjson::kParseErrorTermination || code == rapidjson::kParseErrorNumberTooBig;
}

std::string say_error(rapidjson::ParseErrorCode code) {
  if (is_overflow(code)) return "a number is too large";
  if (code == rapidjson::kParseErrorStringEscapeInvalid)
    return "a string has a bad escape, a line break or a control character";
  const std::string_view sentence = rapidjson::GetParseError_En(code);
  return lower_case(sentence.substr(0, 1)) + std::string(sentence.substr(1, sentence.size() - 2));
}

Problem json_problem_at(const Cursor& cursor, rapidjson::ParseErrorCode code) {
  if (cursor.at == cursor.end && !is_overflow(code))
    return {.cause = "invalid JSON: unexpected end of input",
            .line = cursor.line,
            .type = Problem::Type::CutShort};
  return {.cause = "invalid JSON: " + say_error(code), .line = cursor.line};
}

}  // namespace
}  // namespace berth

/// The parser may then keep the cursor in registers while it reads a token.
template <>
struct rapidjson::StreamTraits<berth::Cursor> {
  static constexpr int copyOptimization = 1;
};

namespace berth {

std::optional<Problem> read_json_value(Unread& unread, const DocumentSink& sink) {
  using namespace rapidjson;
  constexpr unsigned flags = kParseStopWhenDoneFlag | kParseNumbersAsStringsFlag | kParseValidateEncodingFlag;
  Cursor cursor{unread.text.data(), unread.text.data() + unread.text.size(), unread.line};
  Handler handler(cursor, sink);
  const ParseResult result = GenericReader<WellFormedUtf8, WellFormedUtf8>().Parse<flags>(cursor, handler);
  if (result.IsError()) return json_problem_at(cursor, result.Code());
  SkipWhitespace(cursor);
  unread = {{cursor.at, static_cast<std::size_t>(cursor.end - cursor.at)}, cursor.line};
  return std::nullopt;
}

}  // namespace berth
