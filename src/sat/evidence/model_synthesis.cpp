#include "sat/evidence/model_synthesis.hpp"

#include <algorithm>
#include <cstdint>
#include <format>
#include <string>
#include <utility>
#include <vector>

#include "base/interning.hpp"
#include "logic/printer.hpp"

namespace tactus::detail::sat {
namespace {

constexpr std::size_t kMaxActionNameLength = 40;

class ModelSynthesizer {
 public:
  ModelSynthesizer(GameStructure structure, std::size_t maxTransitionCount,
                   const logic::FormulaManager& formulas, base::Budget& budget)
      : structure_(std::move(structure)),
        maxTransitionCount_(maxTransitionCount),
        formulas_(formulas),
        budget_(budget) {
    formIds_.intern(encodeAbilities({}));
    forms_.add({.actions = {}, .rules = {{.guard = {}, .outcome = 0}}});
  }

  std::optional<models::ExplicitModel> synthesize() {
    for (bool hasShrunk = true; hasShrunk;) {
      structure_ = computeQuotient(structure_, formulas_, budget_);
      const std::optional<std::size_t> removedCount = assignGameForms();
      if (!removedCount) return std::nullopt;
      hasShrunk = *removedCount > 0;
    }
    for (const logic::AgentId agent : base::makeIdRange<logic::AgentId>(formulas_.getAgentCount()))
      model_.addAgent(formulas_.getName(agent));
    for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(formulas_.getAtomCount()))
      model_.addAtom(formulas_.getName(atom));
    std::vector<models::Transition> transitions;
    for (const models::ModelState state : structure_.labels.getIds()) {
      model_.states.intern("s" + std::to_string(base::toIndex(state)));
      for (const logic::AtomId atom : structure_.labels[state])
        model_.labels[atom].push_back(state);
      appendTransitions(state, transitions);
    }
    model_.transitions = models::TransitionRelation(model_.size(), transitions, budget_);
    model_.initial = {models::ModelState{0}};
    return std::move(model_);
  }

 private:
  enum class FormId : std::uint32_t {};

  // Gives a form to each state that earlier forms reach, and removes its unused outcomes. Returns
  // their number, or nothing if there are too many transitions.
  std::optional<std::size_t> assignGameForms() {
    std::size_t removedCount = 0;
    std::size_t remainingCount = maxTransitionCount_;
    std::vector<models::ModelState> stack{{}};
    for (base::HashSet<models::ModelState> visited{stack[0]}; !stack.empty();) {
      budget_.poll();
      const models::ModelState state = stack.back();
      stack.pop_back();
      Effectivity& effectivity = structure_.effectivities[state];
      const FormId id = formIds_.intern(encodeAbilities(effectivity.abilities));
      if (!forms_.contains(id)) {
        auto form = synthesizeGameForm(effectivity.abilities, remainingCount, formulas_, budget_);
        if (!form) return std::nullopt;
        forms_.add(std::move(*form));
      }
      stateForms_.getOrGrow(state) = id;
      if (forms_[id].rules.size() > remainingCount) return std::nullopt;
      remainingCount -= forms_[id].rules.size();
      removedCount += removeUnusedOutcomes(effectivity, forms_[id]);
      for (const models::ModelState outcome : effectivity.outcomes) {
        if (visited.insert(outcome).second) stack.push_back(outcome);
      }
    }
    return removedCount;
  }

  std::size_t removeUnusedOutcomes(Effectivity& effectivity, const GameForm& form) const {
    std::vector<std::optional<models::ModelState>> targets(effectivity.outcomes.size());
    for (const ActionMdd::Rule& rule : form.rules)
      targets[rule.outcome] = effectivity.outcomes[rule.outcome];
    const auto unusedCount = std::count(targets.begin(), targets.end(), std::nullopt);
    if (unusedCount > 0) effectivity = mapOutcomes(effectivity, targets, formulas_, budget_);
    return static_cast<std::size_t>(unusedCount);
  }

  [[nodiscard]] std::string describeAction(FormAction action,
                                           const Effectivity& effectivity) const {
    const auto printGoal = [&] {
      return logic::printFormula(formulas_, effectivity.abilities[action.ability].goal.formula,
                                 {.maxLength = kMaxActionNameLength});
    };
    switch (action.purpose) {
      case FormAction::Purpose::Achieve: return printGoal();
      case FormAction::Purpose::Propose: return "propose " + printGoal();
      case FormAction::Purpose::Accept: return "accept";
      case FormAction::Purpose::Override: return "override";
      case FormAction::Purpose::Abstain: return "abstain";
    }
    std::unreachable();
  }

  // A name that an agent would have twice in one state gets a number.
  void appendTransitions(models::ModelState state, std::vector<models::Transition>& transitions) {
    const Effectivity& effectivity = structure_.effectivities[state];
    const GameForm& form = forms_[stateForms_[state]];
    base::HashMap<std::pair<logic::AgentId, std::size_t>, models::ActionId> actionIds;
    base::HashMap<std::pair<logic::AgentId, std::string>, std::size_t> nameCounts;
    for (const auto& [guard, outcome] : form.rules) {
      budget_.poll();
      std::vector<models::AgentAction> agentActions;
      for (const auto [agent, action] : guard) {
        const auto [entry, isNew] = actionIds.try_emplace(std::pair(agent, action));
        if (isNew) {
          const std::string name = describeAction(form.actions[agent][action], effectivity);
          const std::size_t count = ++nameCounts[{agent, name}];
          entry->second =
              model_.actions.intern(count == 1 ? name : std::format("{} #{}", name, count));
        }
        agentActions.push_back({agent, entry->second});
      }
      transitions.push_back(
          {state, effectivity.outcomes[outcome], model_.guards.intern(agentActions)});
    }
  }

  GameStructure structure_;
  std::size_t maxTransitionCount_;
  const logic::FormulaManager& formulas_;
  base::Budget& budget_;
  // States with equal abilities share a form. The first is that of a state without abilities.
  base::SequenceTable<FormId, std::size_t> formIds_;
  base::IdVector<FormId, GameForm> forms_;
  base::IdVector<models::ModelState, FormId> stateForms_;
  models::ExplicitModel model_;
};

}  // namespace

std::optional<models::ExplicitModel> synthesizeModel(GameStructure structure,
                                                     std::size_t maxTransitionCount,
                                                     const logic::FormulaManager& formulas,
                                                     base::Budget& budget) {
  return ModelSynthesizer(std::move(structure), maxTransitionCount, formulas, budget).synthesize();
}

}  // namespace tactus::detail::sat
