// Partitions the states of a model by the literals of a path formula, so that automaton transitions
// are computed once for each class, not for each state.
#pragma once

#include <cstdint>
#include <vector>

#include "automata/lazy_automaton.hpp"
#include "check/evaluator.hpp"
#include "check/witness.hpp"

namespace tactus::detail::check {

enum class LetterClass : std::uint32_t {};

class LetterPartition {
 public:
  LetterPartition(std::size_t stateCount, const logic::FormulaManager& formulas,
                  PathFormula<StateSet> path, base::Budget& budget);

  [[nodiscard]] LetterClass getClass(models::ModelState state) const { return classes_[state]; }
  automata::Valuation getValuation(models::ModelState state);

 private:
  PathFormula<StateSet> path_;
  base::IdVector<models::ModelState, LetterClass> classes_;
  base::HashMap<logic::FormulaId, StateSet> regions_;
};

// Maps pairs of a model state and an automaton state to ids. It allocates by pages.
template <class Id>
class ProductIdTable {
 public:
  static constexpr Id kNone{~std::uint32_t{0}};

  // The entry is `kNone` until it is assigned. The reference is valid until the next call.
  Id& operator()(models::ModelState state, std::uint32_t automatonState) {
    if (automatonState >= pages_.size()) pages_.resize(std::size_t{automatonState} + 1);
    std::vector<std::uint32_t>& pages = pages_[automatonState];
    const std::size_t page = base::toIndex(state) / kPageSize;
    if (page >= pages.size()) pages.resize(page + 1);
    if (pages[page] == 0) {
      ids_.resize(ids_.size() + kPageSize, kNone);
      pages[page] = static_cast<std::uint32_t>(ids_.size() / kPageSize);
    }
    return ids_[(pages[page] - 1) * kPageSize + base::toIndex(state) % kPageSize];
  }

 private:
  static constexpr std::size_t kPageSize = 64;
  std::vector<std::vector<std::uint32_t>> pages_;  // 1-based; 0 if not allocated
  std::vector<Id> ids_;
};

}  // namespace tactus::detail::check
