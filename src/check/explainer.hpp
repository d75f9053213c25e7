// Selects the subformulas whose witnesses explain a formula's value in a state. A derived checker
// computes the witnesses.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "check/goals.hpp"
#include "check/witness.hpp"

namespace tactus::detail::check {

using Witness = std::variant<std::monostate, Path, StrategyTable, ClassTable, DecisionList,
                             ObservationTable, std::vector<EpistemicLink>>;

// A witness or counterexample for a quantified or epistemic formula in a state.
struct Explanation {
  logic::FormulaId formula;
  bool holds;
  models::ModelState state;
  Witness witness;
  bool isCounterStrategy = false;  // the formula's coalition does not enforce its goal
  std::string note = {};
};

class Explainer {
 public:
  explicit Explainer(logic::FormulaManager& formulas) : formulas_(formulas) {}
  Explainer(const Explainer&) = delete;
  Explainer& operator=(const Explainer&) = delete;
  virtual ~Explainer() = default;

  // Explains a subformula that determines the value in `state`, if one has a witness. After a
  // finite path or an epistemic chain, the next explanation starts from its last state.
  std::vector<Explanation> explain(logic::FormulaId formula, models::ModelState state);

 private:
  std::optional<logic::FormulaId> findWitnessedSubformula(logic::FormulaId formula,
                                                          models::ModelState state);

  virtual bool holdsAt(logic::FormulaId formula, models::ModelState state) = 0;
  virtual const Goal& getGoal(logic::FormulaId quantified) = 0;
  // A shortest chain of indistinguishable states to one in which `operand` is false.
  virtual std::vector<EpistemicLink> findEpistemicChain(logic::Op kind, logic::Coalition group,
                                                        logic::FormulaId operand,
                                                        models::ModelState state) = 0;
  virtual Path findWitnessPath(const Goal& goal, models::ModelState start) = 0;
  // Sets the witness of `explanation`, its note, or both. The witness is an epistemic link if a
  // subjective strategy must also win from a state that has a counter-strategy.
  virtual void explainCoalition(logic::Coalition coalition, Explanation& explanation) = 0;

  logic::FormulaManager& formulas_;
};

}  // namespace tactus::detail::check
