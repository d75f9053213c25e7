// Converts witnesses on a symbolic model to public `Evidence`, with the model's variable names and
// values.
#pragma once

#include <memory>
#include <span>

#include "check/symbolic/checker.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::check {

// The values of the visible variables, and what the model derives from them.
Assignments formatState(const models::FrontEnd& source,
                        std::span<const models::VariableValue> state);
// Adds the joint action, or the inputs, of one step of `path`.
void appendActions(const models::FrontEnd& source, std::span<const models::VariableValue> actions,
                   Evidence& path);

class SymbolicEvidenceBuilder {
 public:
  SymbolicEvidenceBuilder(models::SymbolicModel& model, const StateTable& states,
                          FormulaResult& result)
      : model_(model), states_(states), result_(result) {}

  // Interns all reachable states in breadth-first order. There must be few enough to draw.
  void enumerateReachableStates();
  // Returns the name of `state`, and adds its valuation to the result.
  std::string registerState(models::ModelState state);
  void addExplanation(const Explanation& explanation, const logic::FormulaManager& formulas);
  void addPath(const Path& path) { fillEvidence(path, result_.evidence.emplace_back()); }
  // Adds the moves of the last evidence, a strategy, after `enumerateReachableStates`.
  void addMoves(const MoveLister& listMoves);
  // The set of the states interned so far.
  [[nodiscard]] bdd::Bdd encodeInternedStates() const;
  // Adds an explicit model of the states interned so far, and lists those in `satisfying`.
  void addExcerpt(const bdd::Bdd& satisfying);

 private:
  void fillEvidence(const Path& path, Evidence& evidence);
  void fillEvidence(const std::vector<EpistemicLink>& links, Evidence& evidence);
  void fillEvidence(const DecisionList& list, Evidence& evidence) const;
  void fillEvidence(const ObservationTable& table, Evidence& evidence) const;
  // The actions among `values`, or else the state variables.
  [[nodiscard]] Assignments formatPart(std::vector<models::VariableValue> values,
                                       bool isAction) const;
  std::vector<models::ModelState> internAllStates(bdd::Bdd set);
  models::ModelState internVisible(models::ModelState state);
  std::string registerVisible(models::ModelState state);

  models::SymbolicModel& model_;
  const StateTable& states_;
  StateTable visibleStates_;  // with all auxiliary variables false
  FormulaResult& result_;
  std::vector<models::Transition> transitions_;  // between visible states
  bool isEnumerated_ = false;
};

}  // namespace tactus::detail::check
