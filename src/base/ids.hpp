// Typed indices: an id is an `enum class` over 32 bits, and indexes only its own tables.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace tactus::detail::base {

template <class Id>
  requires std::is_enum_v<Id>
constexpr std::uint32_t toIndex(Id id) {
  return static_cast<std::uint32_t>(id);
}

template <class Id>
constexpr Id toId(std::size_t index) {
  return static_cast<Id>(static_cast<std::uint32_t>(index));
}

template <class Id>
struct IdRange {
  struct Iterator {
    std::size_t index;
    Id operator*() const { return toId<Id>(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };
  std::size_t count;
  [[nodiscard]] Iterator begin() const { return {0}; }
  [[nodiscard]] Iterator end() const { return {count}; }
};

// The range of the first `count` ids.
template <class Id>
IdRange<Id> makeIdRange(std::size_t count) {
  return {count};
}

// A vector indexed by `Id`. Adding to it invalidates references, as for `std::vector`.
template <class Id, class T>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(std::size_t size, const T& item = T()) : items_(size, item) {}

  Id add(T item) {
    items_.push_back(std::move(item));
    return toId<Id>(items_.size() - 1);
  }
  // The entry for `id`. The vector grows with default values if it has none.
  T& getOrGrow(Id id) {
    if (toIndex(id) >= items_.size()) items_.resize(std::size_t{toIndex(id)} + 1);
    return items_[toIndex(id)];
  }
  T& operator[](Id id) {
    assert(contains(id));
    return items_[toIndex(id)];
  }
  const T& operator[](Id id) const {
    assert(contains(id));
    return items_[toIndex(id)];
  }
  [[nodiscard]] bool contains(Id id) const { return toIndex(id) < items_.size(); }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] IdRange<Id> getIds() const { return {items_.size()}; }
  void reserve(std::size_t size) { items_.reserve(size); }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  [[nodiscard]] auto begin() const { return items_.begin(); }
  [[nodiscard]] auto end() const { return items_.end(); }

 private:
  std::vector<T> items_;
};

// A set of ids is a sorted sequence without duplicates.

template <class T>
void makeSet(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

template <class Set, class T>
bool setContains(const Set& set, const T& item) {
  return std::binary_search(set.begin(), set.end(), item);
}

template <class Part, class Whole>
bool isSubset(const Part& part, const Whole& whole) {
  return part.size() <= whole.size() &&
         std::includes(whole.begin(), whole.end(), part.begin(), part.end());
}

template <class Set>
bool areDisjoint(const Set& left, const Set& right) {
  auto l = left.begin();
  auto r = right.begin();
  while (l != left.end() && r != right.end()) {
    if (*l == *r) return false;
    ++(*l < *r ? l : r);
  }
  return true;
}

template <class T>
std::vector<T> uniteSets(const std::vector<T>& left, const std::vector<T>& right) {
  std::vector<T> result;
  result.reserve(left.size() + right.size());
  std::set_union(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(result));
  return result;
}

template <class T, class Range>
void append(std::vector<T>& items, const Range& suffix) {
  items.insert(items.end(), suffix.begin(), suffix.end());
}

}  // namespace tactus::detail::base
