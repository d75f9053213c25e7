// The cache of operation results: direct mapped, with four entries in a cache line. An entry
// survives a garbage collection if all its nodes do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "bdd/node_table.hpp"

namespace tactus::detail::bdd {

enum class Operator : std::uint8_t { And, Xor, Ite, AndExists, Intersects, Restrict, Substitute };

class ComputedTable {
 public:
  class Key {
   public:
    Key() = default;
    // `first` must not be the false terminal.
    Key(Operator op, Edge first, Edge second, Edge third = {})
        : first_(std::to_underlying(first) | std::uint32_t{std::to_underlying(op)}
                                                 << kOperatorShift),
          second_(second),
          third_(third) {}

    bool operator==(const Key&) const = default;

   private:
    friend ComputedTable;
    static constexpr unsigned kOperatorShift = 29;
    static_assert(2 * NodeTable::kMaxCapacity <= std::size_t{1} << kOperatorShift);

    std::uint32_t first_;  // 0 in an empty entry
    Edge second_;          // for `Substitute`, the id of the substitution
    Edge third_;
  };

  ComputedTable();

  [[nodiscard]] const Edge* find(Key key) const {
    const Entry& entry = getEntry(key);
    return entry.key == key ? &entry.result : nullptr;
  }
  Edge insert(Key key, Edge result) {
    getEntry(key) = {key, result};
    return result;
  }
  void prefetch(Key key) const { __builtin_prefetch(&getEntry(key)); }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  // `size` must be a power of two.
  void grow(std::size_t size);
  void removeFreedNodes(const NodeTable& nodes);
  void clear();

 private:
  struct Entry {
    Key key;
    Edge result;
  };

  [[nodiscard]] Entry& getEntry(Key key) const {
    return entries_[static_cast<std::size_t>(
        hashTriple(key.first_, std::to_underlying(key.second_), std::to_underlying(key.third_)) >>
        hashShift_)];
  }

  ZeroedArray<Entry> entries_;
  unsigned hashShift_;
};

}  // namespace tactus::detail::bdd
