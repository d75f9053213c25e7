// Error messages for unknown names, which suggest the known name at the least edit distance.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "base/interning.hpp"

namespace tactus::detail::text {

// `knownNames(i)` returns the name at index i. `count` must be positive.
std::string_view findNearestName(std::string_view name, std::size_t count,
                                 const std::function<std::string_view(std::size_t)>& knownNames);

// As in "unknown atom 'redy'; the nearest is 'ready'".
std::string formatUnknownName(std::string_view kind, std::string_view name, std::size_t count,
                              const std::function<std::string_view(std::size_t)>& knownNames);

template <class Id>
std::string formatUnknownName(std::string_view kind, std::string_view name,
                              const base::NameTable<Id>& knownNames) {
  return formatUnknownName(kind, name, knownNames.size(),
                           [&](std::size_t i) { return knownNames[base::toId<Id>(i)]; });
}

}  // namespace tactus::detail::text
