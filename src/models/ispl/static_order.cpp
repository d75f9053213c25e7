#include "models/ispl/static_order.hpp"

#include <algorithm>

#include "base/interning.hpp"
#include "models/symbolic/bit_order_builder.hpp"

namespace tactus::detail::models {
namespace {

using Variables = std::vector<VariableId>;
using Kind = IsplExpression::Kind;

constexpr std::size_t kMaxHyperedgeSize = bdd::StaticOrdering::kMaxHyperedgeSize;

class StaticOrderBuilder {
 public:
  StaticOrderBuilder(const IsplModel& model, base::Budget& budget)
      : model_(model), budget_(budget), builder_(model.variables) {
    for (const IsplAgent& agent : model.agents) {
      for (const IsplAgent::ProtocolLine& line : agent.protocol)
        addDependencies({agent.action}, line.condition);
      for (const IsplAgent::EvolutionLine& line : agent.evolution) {
        Variables assigned;
        for (const IsplExpression& assignment : line.assignments) {
          addDependencies({}, assignment);
          if (assigned.size() < kMaxHyperedgeSize / 2)
            assigned.push_back(assignment.operands[0].variable);
        }
        addDependencies(assigned, line.condition);
      }
    }
    addDependencies({}, model.initial, true);
    for (const IsplExpression& atom : model.atoms) addDependencies({}, atom, true);
  }

  BitOrder buildOrder() {
    BitOrder order = builder_.buildOrder(budget_);
    // A few actions cost little in any position, and may benefit from interleaving.
    if (model_.agents.size() > kMaxHyperedgeSize) groupActionsWithOwners(order);
    return order;
  }

 private:
  void addDependencies(const Variables& context, const IsplExpression& condition,
                       bool splitsConjunction = false, double edgeWeight = 1) {
    budget_.poll();
    Variables support = context;
    condition.collectVariables(support);
    base::makeSet(support);
    std::erase_if(support, [&](VariableId v) { return model_.variables[v].domainSize == 1; });
    if (condition.kind < Kind::Equal && (support.size() > kMaxHyperedgeSize ||
                                         (splitsConjunction && condition.kind == Kind::And))) {
      // If every agent reads every other, split the weight so that each agent's own variables stay
      // adjacent.
      if (!context.empty()) edgeWeight /= static_cast<double>(condition.operands.size());
      for (const IsplExpression& operand : condition.operands)
        addDependencies(context, operand, splitsConjunction, edgeWeight);
      return;
    }
    linkIntegerVariables(condition);
    builder_.addHyperedge(support, edgeWeight);
  }

  void linkIntegerVariables(const IsplExpression& condition) {
    if (condition.operands.empty() || condition.operands[0].type != VariableType::Integer) {
      for (const IsplExpression& operand : condition.operands) linkIntegerVariables(operand);
      return;
    }
    Variables numbers;
    condition.collectVariables(numbers);
    for (const VariableId number : numbers) builder_.link(number, numbers[0]);
  }

  void groupActionsWithOwners(BitOrder& order) const {
    base::HashSet<VariableId> groupedActions;
    for (std::size_t i = 1; i < order.size(); ++i) {
      const Variable& previous = model_.variables[order[i - 1].variable];
      const Variable& current = model_.variables[order[i].variable];
      order[i].isGroupedWithPrevious =
          previous.owner == current.owner && (previous.isAction || current.isAction) &&
          (&previous == &current ||
           groupedActions.insert(order[current.isAction ? i : i - 1].variable).second);
    }
  }

  const IsplModel& model_;
  base::Budget& budget_;
  BitOrderBuilder builder_;
};

}  // namespace

BitOrder computeStaticOrder(const IsplModel& model, base::Budget& budget) {
  return StaticOrderBuilder(model, budget).buildOrder();
}

}  // namespace tactus::detail::models
