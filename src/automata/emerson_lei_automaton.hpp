// A deterministic Emerson-Lei automaton for an LTL formula, as a circuit of latches.
//
// The formula is split into a Boolean combination of recurrence and persistence formulas, by
// `Delta2Rewriter` where it is not one already. Each part, or its negation, has a co-Büchi
// automaton, which `LatchEncoder` determinises. The product of the parts is the union of their
// latches, and is never enumerated. No Safra trees are needed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "automata/latch_encoding.hpp"
#include "bdd/bdd.hpp"
#include "games/emerson_lei_condition.hpp"

namespace tactus::detail::automata {

struct EmersonLeiAutomaton {
  std::vector<Latch> latches;
  // For each colour, the steps that have it: a propositional formula, as for `Latch::next`.
  std::vector<logic::FormulaId> colours;
  // Even wins the colour sets of accepting runs.
  std::unique_ptr<games::EmersonLeiCondition> condition;
  std::size_t stepCount = 0;  // the work of the translation
};

// What the latches store for an X over a bounded operand: the obligations that are pending, or the
// earlier values of atoms, as in `HistoryEncoder`.
enum class NextEncoding : std::uint8_t { Obligations, History };

// `formula` is LTL in negation normal form. The latches are new atoms of `formulas`. Returns
// nullopt if the work exceeds about `maxSteps`.
std::optional<EmersonLeiAutomaton> buildEmersonLeiAutomaton(
    logic::FormulaManager& formulas, logic::FormulaId formula, std::size_t maxSteps,
    base::Budget& budget, NextEncoding nextEncoding = NextEncoding::Obligations);

// The circuit of an automaton as BDDs.
struct AutomatonBdds {
  // `getAtomBdd` maps each latch to a variable of `manager`, and each other atom to any function.
  AutomatonBdds(const EmersonLeiAutomaton& automaton, const logic::FormulaManager& formulas,
                bdd::Manager& manager, const std::function<bdd::Bdd(logic::FormulaId)>& getAtomBdd);

  bdd::BddAssignments nextValues;  // in the order of the latches
  std::vector<bdd::Bdd> colours;
  bdd::Bdd initialCube{true};
};

}  // namespace tactus::detail::automata
