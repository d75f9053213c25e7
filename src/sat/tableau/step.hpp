// One step of Builder: the formulas that hold now, and the obligations for the successors.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "automata/lazy_automaton.hpp"
#include "base/ids.hpp"
#include "logic/formula.hpp"
#include "sat/tableau/obligations.hpp"

namespace tactus::detail::sat {

// Identifies the obligations that share one strategy: those of the prestate under one quantifier,
// or those of a strategic subformula that is asserted in this step. An asserted <<>> needs no
// strategy, and has the same key as the prestate's.
struct StrategyKey {
  QuantifierId quantifier = kAllPaths;
  logic::FormulaId assertedFormula = logic::kTrue;  // `kTrue` for the prestate's obligations

  static StrategyKey fromAssertion(logic::FormulaId strategic, Obligations& obligations) {
    const QuantifierId quantifier = obligations.internQuantifier(strategic);
    return {quantifier, quantifier == kAllPaths ? logic::kTrue : strategic};
  }

  [[nodiscard]] bool isFromPrestate() const { return assertedFormula == logic::kTrue; }
  auto operator<=>(const StrategyKey&) const = default;
};

// An obligation for the successors.
struct NextObligation {
  StrategyKey strategy;
  ObligationId obligation;

  auto operator<=>(const NextObligation&) const = default;
};

// The eventuality `from` of the prestate continues as `to`. A trace is bad if each promise is
// absent infinitely often. So an edge without promises defers the eventuality, and a trace that
// defers it for ever is bad.
struct TraceEdge {
  ObligationId from;
  ObligationId to;
  automata::PromiseSet promises;

  [[nodiscard]] bool defersEventuality() const { return promises == automata::kNoPromises; }
  auto operator<=>(const TraceEdge&) const = default;
};

// Whether no edge from the set `focus` defers its eventuality.
inline bool fulfilsFocus(std::span<const TraceEdge> traceEdges,
                         std::span<const ObligationId> focus) {
  return std::none_of(traceEdges.begin(), traceEdges.end(), [&](const TraceEdge& traceEdge) {
    return traceEdge.defersEventuality() && base::setContains(focus, traceEdge.from);
  });
}

// All three members are sorted sets.
struct Step {
  std::vector<logic::FormulaId> label;  // the literals and strategic subformulas that hold now
  std::vector<NextObligation> nextObligations;
  std::vector<TraceEdge> traceEdges;
};

}  // namespace tactus::detail::sat
