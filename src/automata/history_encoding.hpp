// Removes X over bounded operands from a formula, by latches that store earlier values of atoms:
// G(a -> X b) becomes X G(a' -> b), where the latch a' has the previous value of a.
//
// A transition relation then needs one latch for each atom, and not one for each of its clauses.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "automata/latch_encoding.hpp"

namespace tactus::detail::automata {

class HistoryEncoder {
 public:
  HistoryEncoder(logic::FormulaManager& formulas, base::Budget& budget)
      : formulas_(formulas), budget_(budget), negate_(formulas, budget) {}

  // An equivalent of `f`, which is in negation normal form. The result is `f` if that has no such
  // X.
  logic::FormulaId encode(logic::FormulaId f);
  // The greatest number of such X operators that are nested in `root`.
  std::size_t computeLookahead(logic::FormulaId root);

  [[nodiscard]] const std::vector<Latch>& getLatches() const { return latches_; }

 private:
  // A formula, and the number of steps by which its evaluation is delayed.
  using Delayed = std::pair<logic::FormulaId, std::size_t>;

  bool isBoundedNext(logic::FormulaId f);
  void listDependencies(Delayed key, std::vector<Delayed>& dependencies);
  logic::FormulaId buildDelayed(Delayed key);

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  logic::Negator negate_;
  base::HashMap<logic::FormulaId, std::size_t> lookaheads_;
  base::HashMap<Delayed, logic::FormulaId> results_;
  std::vector<Latch> latches_;
};

}  // namespace tactus::detail::automata
