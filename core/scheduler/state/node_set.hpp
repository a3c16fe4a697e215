#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "scheduler/state/vectorised.hpp"

namespace berth {

/// A node's place in every column of the NodeTable.
using NodeId = std::int32_t;

/// A set of nodes, one bit each.
class NodeSet {
 public:
  bool has(NodeId node) const {
    return word_of(node) < words_.size() && (words_[word_of(node)] & bit_of(node)) != 0;
  }

  void add(NodeId node) {
    if (word_of(node) >= words_.size()) words_.resize(word_of(node) + 1);
    words_[word_of(node)] |= bit_of(node);
  }

  void remove(NodeId node) {
    if (word_of(node) < words_.size()) words_[word_of(node)] &= ~bit_of(node);
  }

  NodeSet& operator&=(const NodeSet& other) {
    words_.resize(std::min(words_.size(), other.words_.size()));
    for (std::size_t at = 0; at < words_.size(); ++at) words_[at] &= other.words_[at];
    return *this;
  }

  NodeSet& operator|=(const NodeSet& other) {
    words_.resize(std::max(words_.size(), other.words_.size()));
    for (std::size_t at = 0; at < other.words_.size(); ++at) words_[at] |= other.words_[at];
    return *this;
  }

  NodeSet& operator-=(const NodeSet& other) {
    for (std::size_t at = 0; at < std::min(words_.size(), other.words_.size()); ++at)
      words_[at] &= ~other.words_[at];
    return *this;
  }

  friend NodeSet operator&(NodeSet left, const NodeSet& right) { return left &= right; }
  friend NodeSet operator-(NodeSet left, const NodeSet& right) { return left -= right; }

  bool empty() const {
    return std::all_of(words_.begin(), words_.end(), [](Word word) { return word == 0; });
  }

  int size() const {
    int size = 0;
    for (const Word word : words_) size += std::popcount(word);
    return size;
  }

  /// Calls `visit(node)` in rising order. It may remove the node that it is given.
  void for_each(const auto& visit) const {
    for (std::size_t at = 0; at < words_.size(); ++at) {
      const auto first = static_cast<NodeId>(at * word_bits);
      for (Word rest = words_[at]; rest != 0; rest &= rest - 1) visit(first + std::countr_zero(rest));
    }
  }

  void keep_if(const auto& keep) {
    for_each([&](NodeId node) {
      if (!keep(node)) remove(node);
    });
  }

  /// Removes the nodes for which `margin(node)` is negative. It asks about nodes below `end` whether
  /// they are in the set or not: ORing their sign bits vectorises, and clears most words at once.
  BERTH_VECTORISED void remove_negative(const auto& margin, std::size_t end) {
    for (std::size_t at = 0; at < words_.size(); ++at) {
      if (words_[at] == 0) continue;
      const std::size_t first = at * word_bits;
      const std::size_t count = std::min<std::size_t>(word_bits, end - first);
      Word signs = 0;
      for (std::size_t bit = 0; bit < count; ++bit) signs |= __builtin_bit_cast(Word, margin(first + bit));
      if (signs >> (word_bits - 1) == 0) continue;
      for (std::size_t bit = 0; bit < count; ++bit) words_[at] &= ~(Word{margin(first + bit) < 0} << bit);
    }
  }

  BERTH_VECTORISED std::vector<NodeId> list() const {
    std::vector<NodeId> nodes(size());
    NodeId* next = nodes.data();
    for_each([&](NodeId node) { *next++ = node; });
    return nodes;
  }

 private:
  using Word = std::uint64_t;
  static constexpr unsigned word_bits = 64;

  static std::size_t word_of(NodeId node) { return static_cast<unsigned>(node) / word_bits; }
  static Word bit_of(NodeId node) { return Word{1} << (static_cast<unsigned>(node) % word_bits); }

  std::vector<Word> words_;
};

}  // namespace berth
