#include "models/smv/static_order.hpp"

#include <algorithm>
#include <span>

#include "models/symbolic/bit_order_builder.hpp"
#include "models/symbolic/options.hpp"

namespace tactus::detail::models::smv {
namespace {

using Support = std::vector<VariableId>;
constexpr std::size_t kMaxSupportSize = bdd::StaticOrdering::kMaxHyperedgeSize - 1;
// Constraints may share a large subcircuit, so each visits only this many gates.
constexpr std::size_t kMaxVisitedGates = 10'000;

// By node. A support that is too large is truncated to one more than `kMaxSupportSize`.
base::IdVector<aig::NodeId, Support> computeSupports(const Netlist& netlist, base::Budget& budget) {
  base::IdVector<aig::NodeId, Support> supports(netlist.graph.getNodeCount());
  for (const auto& [node, leaf] : netlist.leaves) supports[node] = {leaf.variable};
  for (const aig::NodeId node : supports.getIds()) {
    budget.poll();
    if (!netlist.graph.isGate(node)) continue;
    const auto [left, right] = netlist.graph.getFanins(node);
    supports[node] = base::uniteSets(supports[aig::getNode(left)], supports[aig::getNode(right)]);
    supports[node].resize(std::min(supports[node].size(), kMaxSupportSize + 1));
  }
  return supports;
}

struct Hyperedge {
  Support variables;
  double weight;
};

// The supports of the small subcircuits of each constraint, with its target.
std::vector<Hyperedge> listHyperedges(const SmvModel& model, base::Budget& budget) {
  const base::IdVector<aig::NodeId, Support> supports = computeSupports(model.netlist, budget);
  std::vector<Hyperedge> hyperedges;
  for (const Constraint& constraint : model.transitionConstraints) {
    const Support target = constraint.target ? Support{*constraint.target} : Support();
    std::vector<Support> parts;
    base::HashSet<aig::NodeId> visited;
    std::vector queue{aig::getNode(constraint.literal)};
    for (std::size_t next = 0; next < std::min(queue.size(), kMaxVisitedGates); ++next) {
      budget.poll();
      const aig::NodeId node = queue[next];
      if (supports[node].size() <= kMaxSupportSize) {
        parts.push_back(base::uniteSets(supports[node], target));
        continue;
      }
      for (const aig::Literal fanin : model.netlist.graph.getFanins(node)) {
        if (visited.insert(aig::getNode(fanin)).second) queue.push_back(aig::getNode(fanin));
      }
    }
    base::makeSet(parts);
    for (const Support& part : parts)
      hyperedges.push_back({part, 1 / static_cast<double>(parts.size())});
  }
  return hyperedges;
}

// Without hyperedges, it is the order of declaration. The process selector is first.
BitOrder buildBitOrder(const SmvModel& model, std::span<const Hyperedge> hyperedges,
                       base::Budget& budget) {
  BitOrderBuilder builder(model.variables);
  for (const auto& [left, right] : model.linkedVariables) builder.link(left, right);
  for (const auto& [variables, weight] : hyperedges) builder.addHyperedge(variables, weight);
  BitOrder order = builder.buildOrder(budget);
  std::ranges::stable_partition(
      order, [&](const OrderedBit& bit) { return bit.variable == model.table.processSelector; });
  return order;
}

// The weighted sum of the distances from the first to the last variable of each hyperedge.
double computeTotalSpan(const SmvModel& model, std::span<const Hyperedge> hyperedges,
                        const BitOrder& order) {
  base::IdVector<VariableId, std::size_t> indices(model.variables.size());
  for (std::size_t index = order.size(); index-- > 0;) indices[order[index].variable] = index;
  double total = 0;
  for (const auto& [variables, weight] : hyperedges) {
    std::size_t first = order.size();
    std::size_t last = 0;
    for (const VariableId variable : variables) {
      if (variable == model.table.processSelector) continue;
      first = std::min(first, indices[variable]);
      last = std::max(last, indices[variable]);
    }
    total += weight * static_cast<double>(std::max(first, last) - first);
  }
  return total;
}

}  // namespace

BitOrder computeStaticOrder(const SmvModel& model, base::Budget& budget) {
  const std::vector<Hyperedge> hyperedges = listHyperedges(model, budget);
  const BitOrder declared = buildBitOrder(model, {}, budget);
  const BitOrder computed = buildBitOrder(model, hyperedges, budget);
  const auto maxPercent =
      static_cast<double>(SymbolicOptions(budget).getValue("check.smv.order-span"));
  const bool isTighter = 100 * computeTotalSpan(model, hyperedges, computed) <
                         maxPercent * computeTotalSpan(model, hyperedges, declared);
  return isTighter ? computed : declared;
}

}  // namespace tactus::detail::models::smv
