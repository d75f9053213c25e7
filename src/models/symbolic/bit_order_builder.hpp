// Builds an initial `BitOrder` from the variables that occur together in a model's constraints.
#pragma once

#include <boost/pending/disjoint_sets.hpp>
#include <cstddef>
#include <span>

#include "bdd/static_ordering.hpp"
#include "models/symbolic/encoding.hpp"

namespace tactus::detail::models {

class BitOrderBuilder {
 public:
  explicit BitOrderBuilder(const VariableTable& variables);

  // See `StaticOrdering::addHyperedge`.
  void addHyperedge(std::span<const VariableId> variables, double weightFactor);
  // Arithmetic combines the two, so their bits are interleaved if they are wide.
  void link(VariableId left, VariableId right) {
    linked_.union_set(base::toIndex(left), base::toIndex(right));
  }
  // At most one call is allowed.
  BitOrder buildOrder(base::Budget& budget);

 private:
  [[nodiscard]] std::size_t getMaxBitWidth(std::span<const VariableId> variables) const;
  void appendInterleavedBits(std::span<const VariableId> variables, BitOrder& order) const;

  const VariableTable& variables_;
  bdd::StaticOrdering ordering_;
  boost::disjoint_sets_with_storage<> linked_;
};

}  // namespace tactus::detail::models
