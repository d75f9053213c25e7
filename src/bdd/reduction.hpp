// Conjunction and disjunction of many BDDs, as a balanced tree, so that large operands occur only
// near its root.
#pragma once

#include <utility>
#include <vector>

#include "bdd/bdd.hpp"

namespace tactus::detail::bdd {

inline Bdd conjoinAll(std::vector<Bdd> parts) {
  if (parts.empty()) return Bdd(true);
  for (std::size_t stride = 1; stride < parts.size(); stride *= 2) {
    for (std::size_t i = 0; i + stride < parts.size(); i += 2 * stride)
      parts[i] &= std::exchange(parts[i + stride], {});
  }
  return parts[0];
}

inline Bdd disjoinAll(std::vector<Bdd> parts) {
  for (Bdd& part : parts) part = ~part;
  return ~conjoinAll(std::move(parts));
}

}  // namespace tactus::detail::bdd
