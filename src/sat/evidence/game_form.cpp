#include "sat/evidence/game_form.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "sat/options.hpp"

namespace tactus::detail::sat {
namespace {

bool impliesAbility(const Ability& premise, const Ability& conclusion,
                    const logic::FormulaManager& formulas) {
  if (!premise.outcomes.is_subset_of(conclusion.outcomes)) return false;
  const auto first = formulas.getMembers(premise.goal.coalition);
  const auto second = formulas.getMembers(conclusion.goal.coalition);
  if (premise.goal.isDual) return conclusion.goal.isDual && base::isSubset(second, first);
  return conclusion.goal.isDual ? base::areDisjoint(first, second) : base::isSubset(first, second);
}

class GameFormSynthesizer {
 public:
  GameFormSynthesizer(std::span<const Ability> abilities, const logic::FormulaManager& formulas,
                      base::Budget& budget)
      : abilities_(abilities),
        formulas_(formulas),
        budget_(budget),
        agents_(formulas.getAgentCount()),
        supporters_(abilities.size()),
        servedCounts_(abilities.front().outcomes.size()),
        mdd_(budget) {
    for (std::size_t index = 0; index < abilities.size(); ++index) {
      budget.poll();
      abilities[index].goal.isDual ? assignSelector(index) : assignSupport(index);
      const OutcomeSet& outcomes = abilities[index].outcomes;
      for (std::size_t i = outcomes.find_first(); i != OutcomeSet::npos; i = outcomes.find_next(i))
        ++servedCounts_[i];
    }
    for (const logic::AgentId agent : agents_.getIds()) listActions(agent);
    for (std::vector<ActionMdd::Choice>& choices : supporters_) {
      std::erase_if(choices,
                    [&](ActionMdd::Choice c) { return form_.actions[c.agent].size() == 1; });
    }
  }

  std::optional<GameForm> synthesize(std::size_t maxRuleCount) {
    const std::optional<ActionMdd::Node> root = buildMdd(maxRuleCount);
    if (!root) return std::nullopt;
    form_.rules = mdd_.listRules(*root, findNecessaryActions(*root));
    return std::move(form_);
  }

 private:
  using Indices = std::vector<std::size_t>;
  using Chain = Indices;  // of abilities, with growing outcome sets
  // An agent's actions are its chains, followed by its selector values from 0.
  struct AgentRole {
    std::vector<Chain> chains;
    bool isSelector = false;
    bool isOutsideDual = false;  // so it must be able to support nothing
  };
  // What the actions of the agents before `agent` leave open.
  struct Residual {
    logic::AgentId agent = {};
    std::size_t selectorSum = 0;
    Indices pending = {};   // <<A>> abilities that all earlier members support
    Indices outcomes = {};  // those that serve the enforced abilities
    std::vector<ActionMdd::Node> children = {};
  };

  [[nodiscard]] std::span<const logic::AgentId> getMembers(std::size_t ability) const {
    return formulas_.getMembers(abilities_[ability].goal.coalition);
  }

  // First fit. Returns the index of the chain.
  std::size_t appendToChain(std::vector<Chain>& chains, std::size_t ability) const {
    const auto chain = std::ranges::find_if(chains, [&](const Chain& candidate) {
      return abilities_[candidate.back()].outcomes.is_subset_of(abilities_[ability].outcomes);
    });
    const auto index = static_cast<std::size_t>(chain - chains.begin());
    (index == chains.size() ? chains.emplace_back() : *chain).push_back(ability);
    return index;
  }

  void assignSupport(std::size_t ability) {
    for (const logic::AgentId member : getMembers(ability))
      supporters_[ability].push_back({member, appendToChain(agents_[member].chains, ability)});
  }

  void assignSelector(std::size_t ability) {
    appendToChain(dualChains_, ability);
    AgentRole* selector = nullptr;
    for (const logic::AgentId agent : agents_.getIds()) {
      if (base::setContains(getMembers(ability), agent)) continue;
      agents_[agent].isOutsideDual = true;
      if (selector == nullptr || agents_[agent].isSelector) selector = &agents_[agent];
    }
    if (selector == nullptr) throw std::logic_error("assignSelector: [[B]] has all agents");
    selector->isSelector = true;
  }

  void listActions(logic::AgentId agent) {
    using enum FormAction::Purpose;
    const AgentRole& role = agents_[agent];
    std::vector<FormAction>& actions = form_.actions.getOrGrow(agent);
    for (const Chain& chain : role.chains) actions.push_back({Achieve, chain.front()});
    if (!role.isSelector || dualChains_.size() == 1) {
      if (role.isSelector) actions.push_back({Achieve, dualChains_.front().front()});
      if (!role.isSelector && (role.isOutsideDual || actions.empty())) actions.push_back({Abstain});
      return;
    }
    if (selectors_.empty()) {
      const bool isAlone = std::ranges::count_if(agents_, &AgentRole::isSelector) == 1;
      for (const Chain& chain : dualChains_)
        actions.push_back({isAlone ? Achieve : Propose, chain.front()});
    } else {
      actions.push_back({Accept});
      actions.resize(role.chains.size() + dualChains_.size(), {Override});
    }
    selectors_.push_back(agent);
  }

  // The first member from `agent` on that has a choice, with its supporting action.
  [[nodiscard]] const ActionMdd::Choice* findNextSupporter(std::size_t ability,
                                                           logic::AgentId agent) const {
    const std::vector<ActionMdd::Choice>& choices = supporters_[ability];
    const auto next = std::ranges::lower_bound(choices, agent, {}, &ActionMdd::Choice::agent);
    return next == choices.end() ? nullptr : &*next;
  }

  void keepServingOutcomes(Indices& outcomes, std::size_t ability) const {
    std::erase_if(outcomes, [&](std::size_t i) { return !abilities_[ability].outcomes[i]; });
  }

  [[nodiscard]] std::size_t countServingOutcomes(const Indices& outcomes,
                                                 std::size_t ability) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        outcomes, [&](std::size_t i) { return abilities_[ability].outcomes[i]; }));
  }

  // Applies the abilities that are now enforced, and drops those that cannot affect the outcome.
  void simplifyResidual(Residual& residual) const {
    for (const std::size_t ability : residual.pending) {
      if (findNextSupporter(ability, residual.agent) == nullptr)
        keepServingOutcomes(residual.outcomes, ability);
    }
    if (residual.outcomes.empty())
      throw std::logic_error("simplifyResidual: compatible abilities have no common outcome");
    std::erase_if(residual.pending, [&](std::size_t ability) {
      return countServingOutcomes(residual.outcomes, ability) % residual.outcomes.size() == 0;
    });
  }

  // An outcome that is correct whatever the remaining agents play. Preferring those that serve
  // many abilities leaves the others unreachable.
  [[nodiscard]] std::optional<std::size_t> findCommonOutcome(const Residual& residual) const {
    Indices common = residual.outcomes;
    for (const std::size_t ability : residual.pending) keepServingOutcomes(common, ability);
    if (!selectors_.empty() && selectors_.back() >= residual.agent) {
      for (const Chain& chain : dualChains_) keepServingOutcomes(common, chain.front());
    } else if (!dualChains_.empty()) {
      const Chain& chain = dualChains_[residual.selectorSum % dualChains_.size()];
      const auto selected = std::ranges::find_if(chain, [&](std::size_t ability) {
        return countServingOutcomes(residual.outcomes, ability) > 0;
      });
      if (selected != chain.end()) keepServingOutcomes(common, *selected);
    }
    if (common.empty()) return std::nullopt;
    return std::ranges::max(common, {}, [&](std::size_t i) { return servedCounts_[i]; });
  }

  [[nodiscard]] logic::AgentId findNextRelevantAgent(const Residual& residual) const {
    const auto selector = std::ranges::lower_bound(selectors_, residual.agent);
    auto next =
        selector == selectors_.end() ? base::toId<logic::AgentId>(agents_.size()) : *selector;
    for (const std::size_t ability : residual.pending)
      next = std::min(next, findNextSupporter(ability, residual.agent)->agent);
    return next;
  }

  [[nodiscard]] Residual playAction(const Residual& residual, std::size_t action) const {
    const std::size_t chainCount = agents_[residual.agent].chains.size();
    Residual next{.agent = logic::AgentId{base::toIndex(residual.agent) + 1},
                  .selectorSum = residual.selectorSum + action - std::min(action, chainCount),
                  .pending = residual.pending,
                  .outcomes = residual.outcomes};
    std::erase_if(next.pending, [&](std::size_t ability) {
      const ActionMdd::Choice& supporter = *findNextSupporter(ability, residual.agent);
      return supporter.agent == residual.agent && supporter.action != action;
    });
    return next;
  }

  // Splits on one agent after another, until one outcome suits all remaining joint actions.
  std::optional<ActionMdd::Node> buildMdd(std::size_t maxLeafCount) {
    Residual next{.outcomes = Indices(servedCounts_.size())};
    std::iota(next.outcomes.begin(), next.outcomes.end(), 0);
    for (std::size_t index = 0; index < abilities_.size(); ++index) {
      if (!abilities_[index].goal.isDual) next.pending.push_back(index);
    }
    std::vector<Residual> stack;
    for (std::size_t leafCount = 0; leafCount < maxLeafCount;) {
      budget_.check();
      simplifyResidual(next);
      if (const std::optional<std::size_t> outcome = findCommonOutcome(next)) {
        ++leafCount;
        ActionMdd::Node node = mdd_.makeLeaf(*outcome);
        for (; !stack.empty(); stack.pop_back()) {
          Residual& parent = stack.back();
          parent.children.push_back(node);
          if (parent.children.size() < form_.actions[parent.agent].size()) break;
          node = mdd_.makeBranch(parent.agent, parent.children);
        }
        if (stack.empty()) return node;
      } else {
        next.agent = findNextRelevantAgent(next);
        stack.push_back(std::move(next));
      }
      next = playAction(stack.back(), stack.back().children.size());
    }
    return std::nullopt;
  }

  // Whether the abilities that `agent` contributes to are known to hold with only `actions`.
  bool keepsAbilities(ActionMdd::Node root, const ActionMdd::ActionSets& actions,
                      logic::AgentId agent, std::size_t& stepQuota) const {
    return std::ranges::all_of(abilities_, [&](const Ability& ability) {
      const bool isDual = ability.goal.isDual;
      const auto members = formulas_.getMembers(ability.goal.coalition);
      return base::setContains(members, agent) == isDual ||
             mdd_.canForce(root, actions, members, isDual ? ~ability.outcomes : ability.outcomes,
                           stepQuota) == !isDual;
    });
  }

  // Greedily removes the actions that no ability needs, within a quota of steps.
  [[nodiscard]] ActionMdd::ActionSets findNecessaryActions(ActionMdd::Node root) const {
    ActionMdd::ActionSets actions;
    for (const std::vector<FormAction>& all : form_.actions) {
      Indices& indices = actions[actions.add(Indices(all.size()))];
      std::iota(indices.begin(), indices.end(), 0);
    }
    std::size_t stepQuota = SatOptions(budget_).getValue("model.pruning-steps");
    for (const logic::AgentId agent : actions.getIds()) {
      Indices& indices = actions[agent];
      for (std::size_t action = indices.size(); action-- > 0 && indices.size() > 1;) {
        if (stepQuota == 0) return actions;
        const auto position = indices.erase(indices.begin() + static_cast<std::ptrdiff_t>(action));
        if (!keepsAbilities(root, actions, agent, stepQuota)) indices.insert(position, action);
      }
    }
    return actions;
  }

  std::span<const Ability> abilities_;
  const logic::FormulaManager& formulas_;
  base::Budget& budget_;
  base::IdVector<logic::AgentId, AgentRole> agents_;
  std::vector<std::vector<ActionMdd::Choice>> supporters_;  // by ability, sorted by agent
  std::vector<Chain> dualChains_;
  std::vector<logic::AgentId> selectors_;  // sorted; empty unless there are several dual chains
  Indices servedCounts_;                   // of abilities, by outcome
  ActionMdd mdd_;
  GameForm form_;
};

}  // namespace

// In this order, an ability precedes those that it implies.
void normalizeAbilities(std::vector<Ability>& abilities, const logic::FormulaManager& formulas,
                        base::Budget& budget) {
  std::erase_if(abilities, [](const Ability& ability) { return ability.outcomes.all(); });
  std::ranges::sort(abilities, {}, [&](const Ability& ability) {
    const auto [isDual, coalition, formula] = ability.goal;
    const std::size_t size = formulas.getMembers(coalition).size();
    return std::make_tuple(ability.outcomes.count(), std::cref(ability.outcomes), isDual,
                           isDual ? formulas.getAgentCount() - size : size, coalition, formula);
  });
  std::vector<Ability> kept;
  for (Ability& ability : abilities) {
    budget.poll();
    const auto impliesIt = [&](const Ability& other) {
      return impliesAbility(other, ability, formulas);
    };
    if (std::ranges::none_of(kept, impliesIt)) kept.push_back(std::move(ability));
  }
  abilities = std::move(kept);
}

std::optional<GameForm> synthesizeGameForm(std::span<const Ability> abilities,
                                           std::size_t maxRuleCount,
                                           const logic::FormulaManager& formulas,
                                           base::Budget& budget) {
  return GameFormSynthesizer(abilities, formulas, budget).synthesize(maxRuleCount);
}

}  // namespace tactus::detail::sat
