// Assigns consecutive ids to values of any hashable type, in order of first occurrence.
#pragma once

#include <cstddef>
#include <utility>

#include "base/ids.hpp"
#include "base/interning.hpp"

namespace tactus::detail::base {

template <class Id, class T>
class ValueTable {
 public:
  // Invalidates references to the values.
  Id intern(T value) {
    const auto [entry, isNew] = ids_.try_emplace(value);
    if (isNew) entry->second = values_.add(std::move(value));
    return entry->second;
  }
  const T& operator[](Id id) const { return values_[id]; }
  [[nodiscard]] std::size_t size() const { return values_.size(); }

 private:
  IdVector<Id, T> values_;
  HashMap<T, Id> ids_;
};

}  // namespace tactus::detail::base
