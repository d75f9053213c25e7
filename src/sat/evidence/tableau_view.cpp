#include "sat/evidence/tableau_view.hpp"

#include <algorithm>
#include <deque>
#include <format>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "logic/normal_form.hpp"
#include "sat/evidence/elimination.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::sat {
namespace {

constexpr std::size_t kMaxPartSize = 120;
constexpr std::size_t kMaxFormulaLength = 400;

class TableauViewBuilder {
 public:
  TableauViewBuilder(SolvedTableau solved, bool isWhole, logic::PrintOptions style,
                     base::Budget& budget)
      : solver_(*solved.solver),
        tableau_(solver_.getTableau()),
        obligations_(tableau_.getObligations()),
        formulas_(obligations_.getFormulas()),
        isSinglePath_(solved.isSinglePath),
        style_(style),
        budget_(budget) {
    view_.isWhole = isWhole;
    view_.isOpen = solver_.getVerdict() == true;
  }

  TableauView buildView(logic::FormulaId formula) {
    internPrestate(solver_.getRoot());
    // The normal form folds p & ~p to false, so the root shows the formula as it was written.
    if (computeLabel(tableau_[solver_.getRoot()].obligations) == Label{logic::kFalse})
      view_.prestates[0].formulas = formatLabel({formula});
    for (; !queue_.empty(); queue_.pop_front()) expandPrestate(queue_.front());
    addTrueState();
    for (const Removal& removal :
         view_.isWhole ? computeEliminationOrder(solver_, budget_) : collectPartialRemovals()) {
      const auto shown = stateIndices_.find(removal.state);
      if (shown == stateIndices_.end() ||
          std::exchange(view_.states[shown->second].isRemoved, true))
        continue;
      view_.removals.push_back({shown->second,
                                removal.rule == Removal::Rule::NoSuccessorState ? "E2" : "E3",
                                formatReason(removal)});
    }
    return std::move(view_);
  }

 private:
  using Label = std::vector<logic::FormulaId>;  // a set

  [[nodiscard]] logic::FormulaId buildQuantifiedFormula(QuantifierId quantifier,
                                                        logic::FormulaId path) const {
    if (isSinglePath_) return path;
    if (quantifier == kAllPaths) return formulas_.make(logic::Op::Strategic, {path});
    const logic::FormulaId written = obligations_[quantifier].firstOccurrence;
    return formulas_.make(formulas_.getOp(written), {path}, formulas_.getCoalition(written));
  }

  // Obligations that share a strategy are shown under one quantifier. <<>> needs no strategy.
  [[nodiscard]] Label computeLabel(std::span<const ObligationId> set) const {
    Label label;
    std::map<QuantifierId, Label> paths;
    for (const ObligationId id : set) {
      const Obligation obligation = obligations_[id];
      if (formulas_.getTraits(obligation.formula).isStateFormula) {
        label.push_back(obligation.formula);
      } else if (obligation.quantifier == kAllPaths) {
        label.push_back(buildQuantifiedFormula(kAllPaths, obligation.formula));
      } else {
        paths[obligation.quantifier].push_back(obligation.formula);
      }
    }
    for (const auto& [quantifier, conjuncts] : paths) {
      label.push_back(buildQuantifiedFormula(
          quantifier, logic::makeJunction(formulas_, logic::Op::And, conjuncts)));
    }
    if (label.empty()) label.push_back(logic::kTrue);
    base::makeSet(label);
    return label;
  }

  [[nodiscard]] Label computeLabel(const State& state) const {
    Label label = computeLabel(tableau_[state.prestate].obligations);
    base::append(label, state.label);
    std::map<StrategyKey, std::vector<ObligationId>> byStrategy;
    for (const NextObligation& nextObligation : state.nextObligations)
      byStrategy[nextObligation.strategy].push_back(nextObligation.obligation);
    for (const auto& [strategy, obligations] : byStrategy) {
      const auto addNext = [&, quantifier = strategy.quantifier](logic::FormulaId f) {
        label.push_back(buildQuantifiedFormula(quantifier, formulas_.make(logic::Op::Next, {f})));
      };
      const Label nextLabel = computeLabel(obligations);
      if (strategy.quantifier == kAllPaths) {
        std::for_each(nextLabel.begin(), nextLabel.end(), addNext);
      } else {
        addNext(logic::makeJunction(formulas_, logic::Op::And, nextLabel));
      }
    }
    base::makeSet(label);
    return label;
  }

  // Literals come first, and X formulas last.
  [[nodiscard]] std::vector<std::string> formatLabel(Label label) const {
    const auto getRank = [&](logic::FormulaId f) {
      const logic::FormulaId body =
          logic::isStrategic(formulas_.getOp(f)) ? formulas_.getFirstOperand(f) : f;
      const bool isLiteral =
          formulas_.getOp(f) == logic::Op::Not || formulas_.getOperands(f).empty();
      return std::pair(!isLiteral, formulas_.getOp(body) == logic::Op::Next);
    };
    std::stable_sort(label.begin(), label.end(), [&](logic::FormulaId a, logic::FormulaId b) {
      return getRank(a) < getRank(b);
    });
    std::vector<std::string> texts;
    for (const logic::FormulaId f : label) {
      budget_.check();
      texts.push_back(
          logic::printFormula(formulas_, f, {style_.usesPathQuantifiers, kMaxFormulaLength}));
    }
    return texts;
  }

  [[nodiscard]] std::string formatObligations(std::span<const ObligationId> set) const {
    return text::joinStrings(formatLabel(computeLabel(set)), ", ");
  }

  std::size_t internPrestate(PrestateId prestate) {
    const auto [known, isNew] = prestateIndices_.try_emplace(prestate);
    if (!isNew) return known->second;
    queue_.push_back(prestate);
    const Label label = computeLabel(tableau_[prestate].obligations);
    const auto [entry, isNewLabel] = prestateLabels_.try_emplace(label, view_.prestates.size());
    if (isNewLabel) view_.prestates.push_back({.formulas = formatLabel(label), .states = {}});
    return known->second = entry->second;
  }

  void expandPrestate(PrestateId prestate) {
    const std::size_t index = internPrestate(prestate);
    const std::vector<StateId>& states = tableau_[prestate].states;
    std::string note = states.empty() ? "it is inconsistent" : "";
    if (!view_.isWhole && tableau_[prestate].refutation)
      note = formatRefutation(tableau_.getRefutation(prestate));
    for (const StateId state : states) {
      const auto successors =
          view_.isWhole ? getFullSuccessors(state) : getPartialSuccessors(state);
      if (!successors) continue;
      if (!view_.isWhole &&
          view_.prestates.size() + view_.states.size() + successors->size() > kMaxPartSize) {
        note += note.empty() ? "its states are not shown" : "; not all its states are shown";
        view_.isTruncated = true;
        break;
      }
      addState(index, state, *successors);
    }
    view_.prestates[index].note = std::move(note);
  }

  // This and `getPartialSuccessors` return nothing for a state that is not shown.
  [[nodiscard]] std::optional<std::vector<PrestateId>> getFullSuccessors(StateId state) const {
    if (isSubsumed(state)) return std::nullopt;
    std::vector<PrestateId> successors;
    for (const Successor successor : tableau_[state].successors)
      successors.push_back(successor.prestate);
    return successors;
  }

  [[nodiscard]] std::optional<std::vector<PrestateId>> getPartialSuccessors(StateId state) const {
    const Positions& positions = solver_.getPositions();
    const auto winner = positions.findWinningPosition(tableau_[state].prestate);
    if (const auto refuted = tableau_[state].unsatisfiableSuccessor; refuted && !winner)
      return std::vector{*refuted};
    if (!winner || positions[*winner].moves.front().state != state) return std::nullopt;
    std::vector<PrestateId> successors;
    for (const PositionEdge edge : positions[*winner].moves.front().edges)
      successors.push_back(positions[edge.target].prestate);
    return successors;
  }

  // Whether another state of the same prestate requires strictly less.
  [[nodiscard]] bool isSubsumed(StateId id) const {
    const State& state = tableau_[id];
    const std::vector<StateId>& others = tableau_[state.prestate].states;
    return std::any_of(others.begin(), others.end(), [&](StateId otherId) {
      const State& other = tableau_[otherId];
      return otherId != id && base::isSubset(other.label, state.label) &&
             base::isSubset(other.nextObligations, state.nextObligations) &&
             base::isSubset(other.traceEdges, state.traceEdges);
    });
  }

  void addState(std::size_t prestate, StateId state, std::span<const PrestateId> successors) {
    const Label label = computeLabel(tableau_[state]);
    const auto [entry, isNew] = stateLabels_.try_emplace(label, view_.states.size());
    const std::size_t index = stateIndices_[state] = entry->second;
    view_.prestates[prestate].states.push_back(index);
    base::makeSet(view_.prestates[prestate].states);
    std::vector<std::size_t> indices;
    for (const PrestateId successor : successors) indices.push_back(internPrestate(successor));
    if (successors.empty()) indices.push_back(internTruePrestate());
    base::makeSet(indices);
    if (isNew)
      view_.states.push_back({.formulas = formatLabel(label), .successors = std::move(indices)});
  }

  // A state without next obligations still needs a successor.
  std::size_t internTruePrestate() {
    const auto [entry, isNew] = prestateLabels_.try_emplace({logic::kTrue}, view_.prestates.size());
    if (isNew) view_.prestates.push_back({.formulas = {"true"}, .states = {}});

    return entry->second;
  }

  void addTrueState() {
    const auto entry = prestateLabels_.find({logic::kTrue});
    if (entry == prestateLabels_.end() || !view_.prestates[entry->second].states.empty()) return;
    const std::size_t trueIndex = entry->second;
    view_.prestates[trueIndex].states.push_back(view_.states.size());
    view_.states.push_back({.formulas = {"true"}, .successors = {trueIndex}});
  }

  [[nodiscard]] std::vector<Removal> collectPartialRemovals() const {
    std::vector<Removal> removals;
    for (const PrestateId refuted : tableau_.getUnsatisfiablePrestates()) {
      const Refutation refutation = tableau_.getRefutation(refuted);
      Removal removal{.state = {}, .rule = Removal::Rule::BadTrace, .successor = refuted};
      if (refutation.reason == Refutation::Reason::Unfulfilled) {
        removal.rule = Removal::Rule::Unfulfilled;
        removal.eventuality = tableau_[refutation.eventualities].front();
      } else if (refutation.reason == Refutation::Reason::Inconsistent ||
                 refutation.reason == Refutation::Reason::EarlierCore) {
        removal.rule = Removal::Rule::NoSuccessorState;
      }
      for (const StateId state : tableau_[refuted].predecessors) {
        removal.state = state;
        if (tableau_[state].unsatisfiableSuccessor == refuted) removals.push_back(removal);
      }
    }
    return removals;
  }

  std::string formatReason(const Removal& removal) {
    const std::size_t successor = internPrestate(removal.successor);
    if (removal.rule == Removal::Rule::Unfulfilled) {
      return std::format("the eventuality {} of its successor P{} cannot be fulfilled",
                         formatObligations(std::span(&removal.eventuality, 1)), successor);
    }
    if (removal.rule == Removal::Rule::BadTrace) {
      return std::format(
          "from its successor P{}, whichever states are chosen, some endless path breaks one of "
          "its path formulas",
          successor);
    }
    const bool hadStates =
        tableau_.getRefutation(removal.successor).reason != Refutation::Reason::Inconsistent;
    return std::format("its successor P{} {}", successor,
                       hadStates ? "has no state left" : "is inconsistent");
  }

  [[nodiscard]] std::string formatRefutation(Refutation refutation) const {
    const std::string core = formatObligations(tableau_[refutation.core]);
    switch (refutation.reason) {
      case Refutation::Reason::Inconsistent: return "no state satisfies " + core;
      case Refutation::Reason::EarlierCore:
        return "a set that was refuted before follows from " + core;
      case Refutation::Reason::Unfulfilled:
        return std::format("to keep {}, the eventuality {} must be put off for ever", core,
                           formatObligations(tableau_[refutation.eventualities]));
      case Refutation::Reason::BadTrace: return "some endless path must break one of " + core;
      case Refutation::Reason::NoPath: return "no path satisfies the path formulas of " + core;
    }
    return {};
  }

  OnTheFlySolver& solver_;
  Tableau& tableau_;
  const Obligations& obligations_;
  logic::FormulaManager& formulas_;
  bool isSinglePath_;
  logic::PrintOptions style_;
  base::Budget& budget_;
  TableauView view_;
  std::deque<PrestateId> queue_;
  base::HashMap<PrestateId, std::size_t> prestateIndices_;
  base::HashMap<StateId, std::size_t> stateIndices_;
  std::map<Label, std::size_t> prestateLabels_;
  std::map<Label, std::size_t> stateLabels_;
};

}  // namespace

std::optional<TableauView> buildTableauView(logic::FormulaId formula, Portfolio& decided,
                                            logic::PrintOptions style, base::Budget& budget) {
  logic::FormulaManager& formulas = decided.getProblem().getFormulas();
  const DecisionProblem full(formulas, formula, budget, {.rewrite = false, .split = false});
  OnTheFlySolver& solver = full.getExactSolver();
  if (solver.buildFullTableau(solver.getRoot(), kMaxTableauSize))
    return TableauViewBuilder({&solver, full.isSinglePath()}, true, style, budget)
        .buildView(formula);
  // A rewritten formula may be hard to recognise, so the original is tried first.
  Portfolio unrewritten(formulas, budget, {.rewrite = false, .abstractCompatibility = false});
  std::optional<SolvedTableau> solved = unrewritten.solveTableauWithin(
      formula, full.getOptions().getValue("portfolio.unrewritten-ticks"));
  const bool isRewritten = !solved;
  if (isRewritten) {
    decided.disableAbstraction();
    solved = decided.findSolvedTableau();
  }
  if (!solved) return std::nullopt;
  TableauView part = TableauViewBuilder(*solved, false, style, budget).buildView(formula);
  part.isRewritten = isRewritten;
  return part;
}

}  // namespace tactus::detail::sat
