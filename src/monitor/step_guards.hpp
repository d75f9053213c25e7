// Guards as sets of the steps of a recorded trace, so that one expansion serves thousands of steps.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "automata/expansion.hpp"
#include "monitor/step_block.hpp"

namespace tactus::detail::monitor {

// Consecutive steps of a block.
struct StepRange {
  const StepBlock* block;
  std::span<const std::size_t> slots;  // by atom
  std::size_t start;
  std::size_t length;
};

class StepGuards {
 public:
  using Words = std::vector<StepBlock::Word>;
  using Guard = std::shared_ptr<const Words>;

  StepGuards(const logic::FormulaManager& formulas, StepRange range, base::Budget& budget);

  [[nodiscard]] const StepRange& getRange() const { return range_; }

  std::optional<Guard> makeLetterGuard(logic::FormulaId letter);
  [[nodiscard]] Guard makeTrueGuard() const { return always_; }
  [[nodiscard]] std::optional<Guard> intersect(const Guard& a, const Guard& b) const;
  static void unite(Guard& guard, const Guard& added);
  bool subtract(Guard& guard, const Guard& removed) const;
  // A finite trace violates no promise.
  static void addPromise(automata::Term<Guard>& /*term*/, logic::FormulaId /*eventuality*/) {}

 private:
  const Guard& getAtomGuard(logic::AtomId atom);

  const logic::FormulaManager& formulas_;
  StepRange range_;
  base::Budget& budget_;
  Guard always_;
  base::IdVector<logic::AtomId, Guard> atomGuards_;
};

}  // namespace tactus::detail::monitor
