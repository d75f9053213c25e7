#include "automata/zielonka_tree_automaton.hpp"

#include <algorithm>
#include <utility>

#include "logic/formula_builder.hpp"

namespace tactus::detail::automata {
namespace {

constexpr std::size_t kMaxSubformulas = 10'000;
constexpr std::size_t kMaxChildren = 4096;

// The operands of a junction, with G distributed over a conjunction and F over a disjunction. The
// result is empty for other formulas.
std::vector<logic::FormulaId> splitJunction(logic::FormulaManager& formulas, logic::FormulaId f) {
  std::vector<logic::FormulaId> operands;
  const logic::Op op = formulas.getOp(f);
  if (logic::isJunction(op)) base::append(operands, formulas.getOperands(f));
  if (op != logic::Op::Always && op != logic::Op::Eventually) return operands;
  const logic::FormulaId body = formulas.getFirstOperand(f);
  if (formulas.getOp(body) != (op == logic::Op::Always ? logic::Op::And : logic::Op::Or))
    return operands;
  for (const logic::FormulaId part : formulas.getOperands(body))
    operands.push_back(formulas.make(op, {part}));
  return operands;
}

}  // namespace

std::optional<logic::FormulaId> matchFairnessLetter(const logic::FormulaManager& formulas,
                                                    logic::FormulaId f, logic::Op outer) {
  if (!formulas.startsWithDualPair(f, outer)) return std::nullopt;
  const logic::FormulaId inner = formulas.getFirstOperand(formulas.getFirstOperand(f));
  return formulas.getTraits(inner).isStateFormula ? std::optional(inner) : std::nullopt;
}

ZielonkaTreeAutomaton::ZielonkaTreeAutomaton(logic::FormulaManager& formulas,
                                             logic::FormulaId formula, base::Budget& budget)
    : formulas_(formulas), budget_(budget), negation_(formulas, budget), buchi_(formulas, budget) {
  const auto isFairnessCondition = [](const Subformula& part) {
    return part.kind >= Subformula::Kind::Recurrence;
  };
  if (!decomposeFormula(formula) || std::ranges::count_if(subformulas_, isFairnessCondition) < 2 ||
      !isWithinChildLimit())
    return;
  Residuals residuals;
  for (const Subformula& part : subformulas_) residuals.push_back(part.formula);
  propagateConstants(residuals);
  const std::size_t tree = internTree(residuals);
  internState(residuals, findFirstLeaf(trees_[tree].root));
}

// A formula of no other kind is classified as a junction. `decomposeFormula` rejects it if it does
// not split.
ZielonkaTreeAutomaton::Subformula ZielonkaTreeAutomaton::classifySubformula(logic::FormulaId f) {
  using Kind = Subformula::Kind;
  if (formulas_.getTraits(f).isGuarantee) return {Kind::Guarantee, f};
  if (formulas_.getTraits(negation_(f)).isGuarantee) return {Kind::Safety, f};
  if (const auto letter = matchFairnessLetter(formulas_, f, logic::Op::Always))
    return {Kind::Recurrence, f, *letter};
  if (const auto letter = matchFairnessLetter(formulas_, f, logic::Op::Eventually))
    return {Kind::Persistence, f, *letter};
  return {formulas_.getOp(f) == logic::Op::And || formulas_.getOp(f) == logic::Op::Always
              ? Kind::Conjunction
              : Kind::Disjunction,
          f};
}

// Returns false if `formula` is outside the fragment.
bool ZielonkaTreeAutomaton::decomposeFormula(logic::FormulaId formula) {
  subformulas_ = {classifySubformula(formula)};
  for (std::size_t next = 0; next < subformulas_.size(); ++next) {
    if (subformulas_[next].kind > Subformula::Kind::Disjunction) continue;
    const std::vector<logic::FormulaId> operands =
        splitJunction(formulas_, subformulas_[next].formula);
    if (operands.empty() || subformulas_.size() + operands.size() > kMaxSubformulas) return false;
    for (const logic::FormulaId operand : operands) {
      subformulas_[next].operands.push_back(subformulas_.size());
      subformulas_.push_back(classifySubformula(operand));
    }
  }
  return true;
}

// Checks an upper bound on the size of the result of `computeMinimalColourSets`, for both values.
bool ZielonkaTreeAutomaton::isWithinChildLimit() const {
  using Kind = Subformula::Kind;
  for (const bool value : {false, true}) {
    std::vector<std::size_t> colourSets(subformulas_.size());
    for (std::size_t i = subformulas_.size(); i-- > 0;) {
      const Subformula& part = subformulas_[i];
      const bool multiplies = part.kind == (value ? Kind::Conjunction : Kind::Disjunction);
      colourSets[i] = part.kind == (value ? Kind::Persistence : Kind::Recurrence) ? 1 : 0;
      for (const std::size_t operand : part.operands) {
        const bool adds = !multiplies || colourSets[i] == 0 || colourSets[operand] == 0;
        colourSets[i] =
            adds ? colourSets[i] + colourSets[operand] : colourSets[i] * colourSets[operand];
        if (colourSets[i] > kMaxChildren) return false;
      }
    }
  }
  return true;
}

std::optional<bool> ZielonkaTreeAutomaton::getVerdict(ParityState state) const {
  const logic::FormulaId residual = residuals_[states_[state].first][0];
  return isConstant(residual) ? std::optional(residual == logic::kTrue) : std::nullopt;
}

ParityState ZielonkaTreeAutomaton::internState(const Residuals& residuals, NodeId leaf) {
  const auto [entry, isNew] = stateIds_.try_emplace(std::pair(residuals_.intern(residuals), leaf));
  if (isNew) entry->second = states_.add(entry->first);
  return entry->second;
}

// A guarantee becomes true once some run has no obligations, and a safety formula becomes false
// once it has no run.
ZielonkaTreeAutomaton::Residuals ZielonkaTreeAutomaton::progressResiduals(
    std::span<const logic::FormulaId> residuals, const Valuation& isTrue) {
  Residuals next(residuals.begin(), residuals.end());
  for (std::size_t i = 0; i < next.size(); ++i) {
    const Subformula::Kind kind = subformulas_[i].kind;
    if (isConstant(next[i]) ||
        (kind != Subformula::Kind::Safety && kind != Subformula::Kind::Guarantee))
      continue;
    std::vector<logic::FormulaId> targets;
    for (const LazyAutomaton::Edge& edge : buchi_.getEdges(next[i], isTrue))
      targets.push_back(edge.target);
    next[i] = logic::makeJunction(formulas_, logic::Op::Or, std::move(targets));
  }
  return next;
}

// Propagates constants up through the junctions, and then down to the operands that have become
// irrelevant.
void ZielonkaTreeAutomaton::propagateConstants(Residuals& residuals) const {
  for (std::size_t i = subformulas_.size(); i-- > 0;) {
    const std::vector<std::size_t>& operands = subformulas_[i].operands;
    const auto count = [&](logic::FormulaId constant) {
      return std::ranges::count_if(
          operands, [&](std::size_t operand) { return residuals[operand] == constant; });
    };
    if (operands.empty()) continue;
    const auto [neutral, absorbing] = subformulas_[i].kind == Subformula::Kind::Conjunction
                                          ? std::pair(logic::kTrue, logic::kFalse)
                                          : std::pair(logic::kFalse, logic::kTrue);
    if (count(absorbing) > 0) residuals[i] = absorbing;
    if (count(neutral) == std::ssize(operands)) residuals[i] = neutral;
  }
  for (std::size_t i = 0; i < subformulas_.size(); ++i) {
    for (const std::size_t operand : subformulas_[i].operands) {
      if (isConstant(residuals[i])) residuals[operand] = residuals[i];
    }
  }
}

std::size_t ZielonkaTreeAutomaton::internTree(const Residuals& residuals) {
  Residuals constants = residuals;
  for (std::size_t i = 0; i < residuals.size(); ++i) {
    if (!isConstant(residuals[i])) constants[i] = subformulas_[i].formula;
  }
  const auto [entry, isNew] = treeIndices_.try_emplace(constants, trees_.size());
  if (!isNew) return entry->second;
  Subformulas parts = subformulas_;
  for (std::size_t i = 0; i < residuals.size(); ++i) {
    if (isConstant(residuals[i])) parts[i] = {Subformula::Kind::Guarantee, residuals[i]};
  }
  const ColourSets colourSets = computeMinimalColourSets(true, parts, {});
  const bool accepts = !colourSets.empty() && colourSets[0].empty();
  trees_.push_back(
      {std::move(parts), nodes_.add({entry->second, {}, {}, games::Priority{accepts ? 0U : 1U}})});
  return entry->second;
}

ZielonkaTreeAutomaton::NodeId ZielonkaTreeAutomaton::findFirstLeaf(NodeId node) {
  std::vector<NodeId> descent;
  while (!nodes_[node].firstLeaf) {
    descent.push_back(node);
    ColourSet finiteColours;
    for (std::optional<NodeId> ancestor = node; ancestor; ancestor = nodes_[*ancestor].parent)
      base::append(finiteColours, nodes_[*ancestor].finiteColours);
    base::makeSet(finiteColours);
    const Node current = nodes_[node];
    const ColourSets colourSets =
        computeMinimalColourSets(games::getFavouredPlayer(current.priority) == games::Player::Odd,
                                 trees_[current.tree].parts, finiteColours);
    if (colourSets.empty()) nodes_[node].firstLeaf = node;
    const std::size_t first = nodes_.size();
    for (std::size_t i = 0; i < colourSets.size(); ++i) {
      nodes_.add({current.tree, node, colourSets[i],
                  base::toId<games::Priority>(base::toIndex(current.priority) + 1),
                  base::toId<NodeId>(first + (i + 1) % colourSets.size())});
    }
    if (!colourSets.empty()) node = base::toId<NodeId>(first);
  }
  for (const NodeId ancestor : descent) nodes_[ancestor].firstLeaf = nodes_[node].firstLeaf;
  return nodes_[node].firstLeaf.value_or(node);
}

// Different operands have disjoint colours, so all the unions are minimal.
ZielonkaTreeAutomaton::ColourSets ZielonkaTreeAutomaton::computePairwiseUnions(
    const ColourSets& leftSets, const ColourSets& rightSets) {
  ColourSets unions;
  for (const ColourSet& leftSet : leftSets) {
    for (const ColourSet& rightSet : rightSets) {
      budget_.poll();
      unions.push_back(base::uniteSets(leftSet, rightSet));
    }
  }
  return unions;
}

ZielonkaTreeAutomaton::ColourSets ZielonkaTreeAutomaton::computeMinimalColourSets(
    bool value, const Subformulas& parts, const ColourSet& finiteColours) {
  using Kind = Subformula::Kind;
  const ColourSets onlyEmptySet(1);
  std::vector<ColourSets> colourSets(parts.size());
  for (std::size_t i = parts.size(); i-- > 0;) {
    budget_.poll();
    const Subformula& part = parts[i];
    ColourSets& current = colourSets[i];
    if (part.kind > Kind::Disjunction) {
      const bool isColourSeen =
          part.kind >= Kind::Recurrence && !base::setContains(finiteColours, i);
      if (isColourSeen) current = {{i}};
      if (part.holds(isColourSeen) == value) current = onlyEmptySet;
    } else if ((part.kind == Kind::Conjunction) == value) {
      current = onlyEmptySet;
      for (const std::size_t operand : part.operands)
        current = computePairwiseUnions(current, colourSets[operand]);
    } else {
      for (const std::size_t operand : part.operands) base::append(current, colourSets[operand]);
      if (std::ranges::contains(current, ColourSet())) current = onlyEmptySet;
    }
  }
  return colourSets[0];
}

ParityStep ZielonkaTreeAutomaton::computeStep(ParityState state, const Valuation& isTrue) {
  budget_.poll();
  const auto [before, leaf] = states_[state];
  Residuals residuals = progressResiduals(residuals_[before], isTrue);
  propagateConstants(residuals);
  const std::size_t tree = internTree(residuals);
  const games::Priority leafPriority = nodes_[leaf].priority;
  if (tree != nodes_[leaf].tree)
    return {internState(residuals, findFirstLeaf(trees_[tree].root)), leafPriority};
  const auto isColourSeen = [&](std::size_t colour) {
    return isTrue(subformulas_[colour].letter) ==
           (subformulas_[colour].kind == Subformula::Kind::Recurrence);
  };
  std::vector<NodeId> branch{leaf};
  while (const std::optional<NodeId> parent = nodes_[branch.back()].parent)
    branch.push_back(*parent);
  // The highest node that has a colour of this step is replaced by its next sibling.
  for (std::size_t i = branch.size() - 1; i-- > 0;) {
    const Node& node = nodes_[branch[i]];
    if (std::ranges::none_of(node.finiteColours, isColourSeen)) continue;
    const ParityState target = internState(residuals, findFirstLeaf(node.nextSibling));
    return {target, nodes_[branch[i + 1]].priority};
  }
  return {internState(residuals, leaf), leafPriority};
}

}  // namespace tactus::detail::automata
