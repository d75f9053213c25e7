// Converts a BDD to a short DNF or CNF, by Minato's irredundant sum of products ("Fast generation
// of prime-irredundant covers from binary decision diagrams").
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "bdd/bdd.hpp"

namespace tactus::detail::bdd {

struct Cover {
  // A disjunction of conjunctions, or if `isConjunctive` a conjunction of disjunctions.
  std::vector<std::vector<BddLiteral>> parts;
  bool isConjunctive = false;
};

// A cover of some function f with `lower` <= f <= `upper`. It is a CNF only if that is much shorter
// than the DNF. The order must not change meanwhile.
Cover computeCover(const Bdd& lower, const Bdd& upper);
// A DNF of such a function, or nullopt if it has more than `maxProducts` products.
std::optional<Cover> tryComputeDnf(const Bdd& lower, const Bdd& upper, std::size_t maxProducts);

}  // namespace tactus::detail::bdd
