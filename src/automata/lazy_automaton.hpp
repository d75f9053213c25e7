// The generalised Büchi automaton of LTL, built one state and one letter at a time.
//
// A state is a formula in negation normal form. Its letters are its outermost state subformulas, so
// a propositional subformula of any size is one letter. A run is accepting iff no eventuality is
// promised by all but finitely many of its edges.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::automata {

enum class PromiseSet : std::uint32_t {};
inline constexpr PromiseSet kNoPromises{0};

// Returns whether a letter is true.
using Valuation = std::function<bool(logic::FormulaId)>;

class LazyAutomaton {
 public:
  struct Edge {
    std::vector<logic::FormulaId> guard;  // letters that must be true
    logic::FormulaId target;
    PromiseSet promises;
  };

  LazyAutomaton(logic::FormulaManager& formulas, base::Budget& budget);

  // The set of letters on which the edges of `state` depend.
  std::span<const logic::FormulaId> getLetters(logic::FormulaId state);

  // The edges of `state` under the sorted `trueLetters`, without subsumed edges. Returns nullopt if
  // the expansion exceeds `maxSteps`. The span is valid for the lifetime of the automaton.
  std::optional<std::span<const Edge>> getEdges(logic::FormulaId state,
                                                std::span<const logic::FormulaId> trueLetters,
                                                std::size_t maxSteps);

  std::span<const Edge> getEdges(logic::FormulaId state, const Valuation& isTrue);

  [[nodiscard]] std::span<const logic::FormulaId> getPromises(PromiseSet set) const {
    return promises_[set];
  }

  // The expansion steps of all calls so far.
  [[nodiscard]] std::size_t getStepCount() const { return stepCount_; }

 private:
  enum class LetterSet : std::uint32_t {};

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  base::HashMap<logic::FormulaId, std::vector<logic::FormulaId>> letters_;
  base::SequenceTable<LetterSet, logic::FormulaId> letterSets_;
  base::SequenceTable<PromiseSet, logic::FormulaId> promises_;
  base::HashMap<std::pair<logic::FormulaId, LetterSet>, std::vector<Edge>> edges_;
  std::size_t stepCount_ = 0;
};

}  // namespace tactus::detail::automata
