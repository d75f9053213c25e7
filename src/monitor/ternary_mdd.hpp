// Functions of Kleene's three-valued logic, as reduced ordered multi-valued decision diagrams
// (MDDs) with three successors for each node (Srinivasan et al., "Algorithms for discrete function
// manipulation"). Equal functions have equal ids. The greatest variable is at the root.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "base/budget.hpp"
#include "base/interning.hpp"

namespace tactus::detail::monitor {

// The enumerators are the constant functions.
// NOLINTNEXTLINE(performance-enum-size): other values are the ids of nodes
enum class TernaryId : std::uint32_t { False, Unknown, True };

class TernaryMdd {
 public:
  using SubstitutionCache = base::HashMap<TernaryId, TernaryId>;

  explicit TernaryMdd(base::Budget& budget);

  TernaryId makeVariable(std::size_t variable);
  TernaryId negate(TernaryId f);
  TernaryId conjoin(TernaryId f, TernaryId g);
  TernaryId disjoin(TernaryId f, TernaryId g);
  // Replaces each variable of `f` with its entry in `replacements`.
  TernaryId substitute(TernaryId f, std::span<const TernaryId> replacements,
                       SubstitutionCache& cache);

  // `getValue` maps a variable to a constant.
  template <class GetValue>
  [[nodiscard]] TernaryId evaluate(TernaryId f, GetValue getValue) const {
    while (!isConstant(f)) f = nodes_[f].second[base::toIndex(getValue(nodes_[f].first))];
    return f;
  }

 private:
  using Branches = std::array<TernaryId, 3>;  // by the value of a variable or a condition
  using Node = std::pair<std::size_t, Branches>;
  using Selection = std::pair<TernaryId, Branches>;

  static bool isConstant(TernaryId f) { return f <= TernaryId::True; }

  TernaryId makeNode(std::size_t variable, const Branches& branches);
  TernaryId selectBranch(TernaryId condition, const Branches& branches);
  [[nodiscard]] std::size_t findTopVariable(const Selection& selection) const;
  [[nodiscard]] Selection getCofactor(Selection selection, std::size_t value) const;

  base::Budget& budget_;
  base::IdVector<TernaryId, Node> nodes_;
  base::HashMap<Node, TernaryId> idsByNode_;
  base::HashMap<Selection, TernaryId> selections_;
};

}  // namespace tactus::detail::monitor
