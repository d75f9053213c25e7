// Interning tables, which map equal values to the same id, and a pool whose spans stay valid as it
// grows.
#pragma once

#include <algorithm>

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/ids.hpp"

namespace tactus::detail::base {

template <class Key, class Value, class Hash = boost::hash<Key>>
using HashMap = boost::unordered_flat_map<Key, Value, Hash>;
template <class Key>
using HashSet = boost::unordered_flat_set<Key>;

template <class T>
class SpanPool {
 public:
  // A copy of `items` that lives as long as the pool.
  std::span<const T> store(std::span<const T> items) {
    if (items.empty()) return {};
    if (chunks_.empty() || chunks_.back().capacity() - chunks_.back().size() < items.size()) {
      const std::size_t defaultSize = kInitialChunkSize << std::min(chunks_.size(), kMaxDoublings);
      chunks_.emplace_back().reserve(std::max(defaultSize, items.size()));
    }
    std::vector<T>& chunk = chunks_.back();
    const std::size_t start = chunk.size();
    chunk.resize(start + items.size());
    std::ranges::copy(items, chunk.data() + start);
    return {chunk.data() + start, items.size()};
  }

 private:
  static constexpr std::size_t kInitialChunkSize = 64;
  static constexpr std::size_t kMaxDoublings = 10;
  std::vector<std::vector<T>> chunks_;
};

// Hashes the bytes of a sequence of values that have no padding.
template <class T>
  requires std::has_unique_object_representations_v<T>
std::size_t hashBytes(std::span<const T> items) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): bytes may be read as characters
  return std::hash<std::string_view>{}(
      {reinterpret_cast<const char*>(items.data()), items.size_bytes()});
}

// Assigns ids to sequences in order of first occurrence.
template <class Id, class T>
class SequenceTable {
 public:
  Id intern(std::span<const T> items) {
    const std::size_t hash = hashBytes(items);
    if (const auto entry = ids_.find({items, hash}); entry != ids_.end()) return entry->second;
    const std::span<const T> stored = pool_.store(items);
    const Id id = sequences_.add(stored);
    ids_.emplace(Key{stored, hash}, id);
    return id;
  }
  std::span<const T> operator[](Id id) const { return sequences_[id]; }
  [[nodiscard]] std::size_t size() const { return sequences_.size(); }

 private:
  struct Key {
    std::span<const T> items;
    std::size_t hash;
    bool operator==(const Key& other) const { return std::ranges::equal(items, other.items); }
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const { return key.hash; }
  };

  SpanPool<T> pool_;
  IdVector<Id, std::span<const T>> sequences_;
  HashMap<Key, Id, KeyHash> ids_;
};

// Assigns ids to names in order of first occurrence. A short name is packed into its hash key, so a
// lookup does not dereference the stored text. Up to ten names that differ only in their last digit
// share one hash entry, which reduces cache misses for millions of numbered names.
template <class Id>
class NameTable {
 public:
  Id intern(std::string_view name) {
    if (const std::optional<Id> entry = find(name)) return *entry;
    const std::span<const char> stored = pool_.store(name);
    const Id id = names_.add({stored.data(), stored.size()});
    if (!isShort(name)) return longIds_[names_[id]] = id;
    const Key key = makeKey(name);
    const auto [row, isNew] =
        rows_.try_emplace(key.row, static_cast<std::uint32_t>(shortIds_.size()));
    if (isNew) shortIds_.resize(shortIds_.size() + (endsWithDigit(name) ? kDigits : 1), kMissing);
    return shortIds_[row->second + key.digit] = id;
  }
  [[nodiscard]] std::optional<Id> find(std::string_view name) const {
    if (isShort(name)) {
      const Id id = shortIds_[findSlotIndex(makeKey(name))];
      return id == kMissing ? std::nullopt : std::optional(id);
    }
    const auto entry = longIds_.find(name);
    return entry == longIds_.end() ? std::nullopt : std::optional(entry->second);
  }
  // Calls `intern` for each name. In a large table this is several times faster, since the cache
  // misses overlap.
  std::vector<Id> internAll(std::span<const std::string> names) {
    std::vector<Key> keys;
    keys.reserve(names.size());
    for (const std::string& name : names)
      keys.push_back(makeKey(isShort(name) ? name : std::string_view()));
    std::vector<Id> ids(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) ids[i] = shortIds_[findSlotIndex(keys[i])];
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (ids[i] == kMissing || !isShort(names[i])) ids[i] = intern(names[i]);
    }
    return ids;
  }
  std::string_view operator[](Id id) const { return names_[id]; }
  [[nodiscard]] std::size_t size() const { return names_.size(); }

 private:
  using PackedName = std::pair<std::uint64_t, std::uint64_t>;  // the length, then the bytes
  struct Key {
    PackedName row;  // with a trailing digit replaced by 0
    std::uint32_t digit;
  };
  static constexpr Id kMissing{~std::uint32_t{0}};
  static constexpr std::size_t kDigits = 10;

  static bool isShort(std::string_view name) { return name.size() < sizeof(PackedName); }
  static bool endsWithDigit(std::string_view name) {
    return !name.empty() && name.back() >= '0' && name.back() <= '9';
  }
  static Key makeKey(std::string_view name) {
    std::uint64_t high = 0;
    std::uint64_t low = name.size();
    for (const char c : name) {
      high = (high << 8U) | (low >> 56U);
      low = (low << 8U) | static_cast<unsigned char>(c);
    }
    const auto digit = static_cast<std::uint32_t>(endsWithDigit(name) ? name.back() - '0' : 0);
    return {{high, low - digit}, digit};
  }
  [[nodiscard]] std::size_t findSlotIndex(const Key& key) const {
    const auto row = rows_.find(key.row);
    return row == rows_.end() ? 0 : row->second + key.digit;
  }

  SpanPool<char> pool_;
  IdVector<Id, std::string_view> names_;
  HashMap<PackedName, std::uint32_t> rows_;  // offsets into `shortIds_`
  std::vector<Id> shortIds_{kMissing};
  HashMap<std::string_view, Id, std::hash<std::string_view>> longIds_;
};

}  // namespace tactus::detail::base
