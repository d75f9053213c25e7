// Converts the promises of an automaton edge to the labels of a `LabelledEdge`.
#pragma once

#include <cstddef>
#include <set>
#include <span>

#include "logic/formula.hpp"

namespace tactus::detail::test {

inline std::set<std::size_t> toLabelSet(std::span<const logic::FormulaId> promises) {
  std::set<std::size_t> labels;
  for (const logic::FormulaId promise : promises) labels.insert(base::toIndex(promise));
  return labels;
}

}  // namespace tactus::detail::test
