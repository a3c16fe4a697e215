#include "base/value.hpp"

#include <algorithm>
#include <bit>
#include <memory>

#include "base/shared_text.hpp"

namespace berth {

struct Value::Items : Counted {
  std::vector<Value> all;
};

/// The members lie right behind it, so a map takes one allocation, and a lookup one trip to memory.
struct Value::Members : Counted {
  /// Small maps are the many, and get no spare room.
  static std::size_t room_for(std::size_t count) { return count <= 16 ? count : std::bit_ceil(count); }

  static Members* with_room_for(std::size_t count) {
    static_assert(sizeof(Members) % alignof(Member) == 0);
    return new (::operator new(sizeof(Members) + room_for(count) * sizeof(Member))) Members;
  }

  std::span<Member> all() { return {reinterpret_cast<Member*>(this + 1), size}; }
  void append(const Member& member) { new (all().data() + size++) Member(member); }
  void drop_last() { all()[--size].~Member(); }
  void destroy() {
    while (size > 0) drop_last();
    ::operator delete(this);
  }

  /// It has at least `room_for(size)`.
  std::uint32_t size = 0;
};

namespace {

const Value null_value;
const std::string no_text;

/// It uses `compare` because clang 14, which builds the fuzzers, rejects `<` here.
std::size_t position_of(std::span<const Member> members, std::string_view key) {
  const auto comes_before = [&](const Member& member) { return member.key.compare(key) < 0; };
  return std::partition_point(members.begin(), members.end(), comes_before) - members.begin();
}

bool is_same_text(const std::string& left, const std::string& right) {
  return &left == &right || left == right;
}

}  // namespace

Member::Member(std::string_view name, Value content) : key(SharedText::of(name)), value(std::move(content)) {}

Member::Member(const Member& other) noexcept
    : key(SharedText::behind(other.key).retain()), value(other.value) {}

Member::Member(Member&& other) noexcept
    : key(SharedText::behind(other.key).retain()), value(std::move(other.value)) {}

/// A reference cannot be made to refer to another text, so the member is made anew.
Member& Member::operator=(Member other) noexcept {
  this->~Member();
  new (this) Member(std::move(other));
  return *this;
}

Member::~Member() { SharedText::behind(key).release(); }

bool operator==(const Member& left, const Member& right) {
  return is_same_text(left.key, right.key) && left.value == right.value;
}

Value::Value(std::string_view text) : type_(Type::Text), data_{.shared = &SharedText::of(text)} {}
Value::Value(const std::string& text) : Value(std::string_view(text)) {}
Value::Value(std::string&& text) : Value(std::string_view(text)) {}
Value::Value(const char* text) : Value(std::string_view(text)) {}

Value::Value(std::initializer_list<Member> members) {
  std::vector<const Member*> present;
  present.reserve(members.size());
  for (const Member& member : members) {
    if (!member.value.is_null()) present.push_back(&member);
  }
  *this = map_of(std::move(present));
}

Value Value::array(std::vector<Value> items) {
  Value array;
  array.edit_items() = std::move(items);
  return array;
}

Value Value::array_of(std::span<const std::string> texts) {
  // Not in braces: where a span's iterators are pointers, that would be a list of two booleans.
  return array(std::vector<Value>(texts.begin(), texts.end()));
}

Value Value::map(std::span<const Member> members) {
  std::vector<const Member*> all;
  all.reserve(members.size());
  for (const Member& member : members) all.push_back(&member);
  return map_of(std::move(all));
}

Value Value::map() { return map_of({}); }

/// `members` point into one array, so of two with one key the later has the higher address.
Value Value::map_of(std::vector<const Member*> members) {
  const auto comes_before = [](const Member* left, const Member* right) {
    const int order = left->key.compare(right->key);
    return order != 0 ? order < 0 : left > right;
  };
  const auto has_same_key = [](const Member* left, const Member* right) {
    return is_same_text(left->key, right->key);
  };
  if (!std::is_sorted(members.begin(), members.end(), comes_before))
    std::sort(members.begin(), members.end(), comes_before);
  members.erase(std::unique(members.begin(), members.end(), has_same_key), members.end());

  Members* contents = Members::with_room_for(members.size());
  for (const Member* member : members) contents->append(*member);
  Value map;
  map.hold(Type::Map, contents);
  return map;
}

Value::Value(const Value& other) noexcept : type_(other.type_), line_(other.line_), data_(other.data_) {
  if (is_shared()) ++data_.shared->owners;
}

Value::Value(Value&& other) noexcept { swap(other); }

Value& Value::operator=(const Value& other) noexcept {
  Value(other).swap(*this);
  return *this;
}

Value& Value::operator=(Value&& other) noexcept {
  Value(std::move(other)).swap(*this);
  return *this;
}

Value::~Value() {
  if (!is_shared()) return;
  if (data_.shared->owners > 1) {
    --data_.shared->owners;
  } else if (is_text()) {
    static_cast<SharedText*>(data_.shared)->release();
  } else if (is_array()) {
    delete static_cast<Items*>(data_.shared);
  } else {
    static_cast<Members*>(data_.shared)->destroy();
  }
}

void Value::swap(Value& other) noexcept {
  std::swap(type_, other.type_);
  std::swap(line_, other.line_);
  std::swap(data_, other.data_);
}

void Value::hold(Type type, Counted* contents) {
  Value fresh;
  fresh.type_ = type;
  fresh.line_ = line_;
  fresh.data_.shared = contents;
  swap(fresh);
}

/// Inlined at each of its thousand calls, it would weigh on the embed.
[[gnu::noinline]] const std::string& Value::text() const {
  if (!is_text()) return no_text;
  return *static_cast<const SharedText*>(data_.shared);
}

std::span<const Value> Value::items() const {
  if (!is_array()) return {};
  return static_cast<const Items*>(data_.shared)->all;
}

std::vector<std::string> Value::texts() const {
  std::vector<std::string> texts;
  texts.reserve(items().size());
  for (const Value& item : items()) texts.push_back(item.text());
  return texts;
}

std::span<const Member> Value::members() const {
  if (!is_map()) return {};
  return static_cast<Members*>(data_.shared)->all();
}

bool Value::empty() const {
  return is_null() || (is_shared() && text().empty() && items().empty() && members().empty());
}

const Value* Value::find(std::string_view key) const {
  const auto all = members();
  // Most maps are small, and there comparing lengths first beats a binary search.
  constexpr std::size_t small = 24;
  if (all.size() > small) {
    const std::size_t place = position_of(all, key);
    return place < all.size() && all[place].key == key ? &all[place].value : nullptr;
  }
  for (const Member& member : all) {
    if (member.key.size() == key.size() && (key.empty() || member.key.front() == key.front()) &&
        member.key == key)
      return &member.value;
  }
  return nullptr;
}

const Value& Value::operator[](std::string_view key) const {
  const Value* found = find(key);
  return found ? *found : null_value;
}

const Value& Value::item_with(std::string_view key, std::string_view text) const {
  for (const Value& item : items()) {
    if (item[key].text() == text) return item;
  }
  return null_value;
}

Value::Members& Value::own_members(std::size_t more) {
  const auto old = members();
  const bool has_room = old.size() + more <= Members::room_for(old.size());
  if (!is_map() || data_.shared->owners > 1 || !has_room) {
    Members* copy = Members::with_room_for(old.size() + more);
    for (const Member& member : old) copy->append(member);
    hold(Type::Map, copy);
  }
  return *static_cast<Members*>(data_.shared);
}

Value& Value::edit(std::string_view key) {
  if (find(key)) {
    own_members();
    return const_cast<Value&>(*find(key));
  }
  const Member fresh(key, Value());
  Members& contents = own_members(1);
  const std::size_t place = position_of(contents.all(), fresh.key);
  contents.append(fresh);
  const auto all = contents.all();
  for (std::size_t at = all.size() - 1; at > place; --at) all[at] = std::move(all[at - 1]);
  all[place] = fresh;
  return all[place].value;
}

void Value::erase(std::string_view key) {
  if (!find(key)) return;
  const std::size_t place = position_of(members(), key);
  Members& contents = own_members();
  const auto all = contents.all();
  for (std::size_t at = place; at + 1 < all.size(); ++at) all[at] = std::move(all[at + 1]);
  contents.drop_last();
}

std::span<Member> Value::edit_members() { return is_map() ? own_members().all() : std::span<Member>(); }

std::vector<Value>& Value::edit_items() {
  if (!is_array() || data_.shared->owners > 1) {
    const auto old = items();
    hold(Type::Array, new Items{{}, std::vector<Value>(old.begin(), old.end())});
  }
  return static_cast<Items*>(data_.shared)->all;
}

void Value::push(Value item) { edit_items().push_back(std::move(item)); }

bool operator==(const Value& left, const Value& right) {
  if (left.type_ != right.type_) return false;
  if (left.is_shared() && left.identity() == right.identity()) return true;
  const auto are_equal = [](auto one, auto other) {
    return std::equal(one.begin(), one.end(), other.begin(), other.end());
  };
  switch (left.type_) {
    case Value::Type::Real: return left.real() == right.real();
    case Value::Type::Text: return left.text() == right.text();
    case Value::Type::Array: return are_equal(left.items(), right.items());
    case Value::Type::Map: return are_equal(left.members(), right.members());
    default: return left.data_.integer == right.data_.integer;
  }
}

}  // namespace berth
