#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace berth {

struct Counted;
struct Member;

/// A JSON value whose copies share their contents until one of them is edited.
///
/// Sharing is what lets the pods of a workload hold one template between them, and a new version
/// of an object hold only what changed. Reading never fails: what is absent or of another type
/// reads as null, false, zero or empty, so `pod["spec"]["nodeName"].text()` needs no checks.
class Value {
 public:
  enum class Type : std::uint8_t { Null, Bool, Integer, Real, Text, Array, Map };

  Value() = default;
  Value(bool boolean) : type_(Type::Bool), data_{.integer = boolean ? 1 : 0} {}
  /// A pointer would otherwise pass for a bool.
  Value(const void*) = delete;
  template <std::integral Integer>
  Value(Integer integer) : type_(Type::Integer), data_{.integer = static_cast<std::int64_t>(integer)} {}
  Value(double real) : type_(Type::Real), data_{.real = real} {}
  Value(const std::string& text);
  Value(std::string&& text);
  Value(std::string_view text);
  Value(const char* text);
  /// A map, written `{{"name", name}, {"labels", labels}}`. Null members are left out.
  Value(std::initializer_list<Member> members);

  static Value array(std::vector<Value> items = {});
  static Value array_of(std::span<const std::string> texts);
  /// A map of members in any order. Of two with one key, the later wins.
  static Value map(std::span<const Member> members);
  static Value map();

  Value(const Value& other) noexcept;
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other) noexcept;
  Value& operator=(Value&& other) noexcept;
  ~Value();

  Type type() const { return type_; }
  bool is_null() const { return type_ == Type::Null; }
  bool is_text() const { return type_ == Type::Text; }
  bool is_integer() const { return type_ == Type::Integer; }
  bool is_array() const { return type_ == Type::Array; }
  bool is_map() const { return type_ == Type::Map; }

  bool boolean() const { return type_ == Type::Bool && data_.integer != 0; }
  std::int64_t integer(std::int64_t otherwise = 0) const { return is_integer() ? data_.integer : otherwise; }
  double real() const { return type_ == Type::Real ? data_.real : static_cast<double>(integer()); }
  const std::string& text() const;
  std::span<const Value> items() const;
  /// The items of an array of strings.
  std::vector<std::string> texts() const;
  /// Sorted by key, which is also the order in which kubectl prints them.
  std::span<const Member> members() const;
  /// True for null, "", [] and {}.
  bool empty() const;

  const Value* find(std::string_view key) const;
  const Value& operator[](std::string_view key) const;
  bool has(std::string_view key) const { return !(*this)[key].is_null(); }
  /// The first item of an array whose member `key` is `text`, as lists of conditions need.
  const Value& item_with(std::string_view key, std::string_view text) const;

  /// The member `key`, made if need be. The reference lasts until this map gains or loses a key.
  Value& edit(std::string_view key);
  void set(std::string_view key, Value value) { edit(key) = std::move(value); }
  void erase(std::string_view key);
  /// The members of a map, to change their values. Keys must stay as they are.
  std::span<Member> edit_members();
  /// The items, for any change. What was not an array becomes an empty one.
  std::vector<Value>& edit_items();
  void push(Value item);

  /// The line of the source text that this came from, or 0. It plays no part in equality.
  int line() const { return line_; }
  void set_line(int line) { line_ = line; }

  /// The address of the shared contents, or null for a scalar. One address implies equal values.
  const void* identity() const { return is_shared() ? data_.shared : nullptr; }
  friend bool operator==(const Value& left, const Value& right);

 private:
  struct Items;
  struct Members;
  union Data {
    std::int64_t integer;
    double real;
    Counted* shared;
  };

  bool is_shared() const { return type_ >= Type::Text; }
  void swap(Value& other) noexcept;
  /// Takes over the caller's share of `contents`.
  void hold(Type type, Counted* contents);
  static Value map_of(std::vector<const Member*> members);
  /// This value's members, once it is a map, is their only owner, and has room for `more`.
  Members& own_members(std::size_t more = 0);

  Type type_ = Type::Null;
  int line_ = 0;
  Data data_{.integer = 0};
};

struct Member {
  Member(std::string_view name, Value content);
  /// The same for a map literal. One call for each member, in place of five, keeps the embed small.
  template <std::convertible_to<Value> Content>
  [[gnu::noinline]] Member(const char* name, Content&& content)
      : Member(std::string_view(name), Value(std::forward<Content>(content))) {}

  Member(const Member& other) noexcept;
  Member(Member&& other) noexcept;
  Member& operator=(Member other) noexcept;
  ~Member();

  friend bool operator==(const Member& left, const Member& right);

  /// A SharedText, of which this is an owner. A string of its own would double a map's size.
  const std::string& key;
  Value value;
};

/// `value`, or null if it is empty. It keeps optional members out of a map literal.
inline Value unless_empty(Value value) { return value.empty() ? Value() : std::move(value); }

}  // namespace berth
