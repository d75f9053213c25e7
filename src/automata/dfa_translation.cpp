#include "automata/dfa_translation.hpp"

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "bdd/manager.hpp"
#include "logic/formula_builder.hpp"
#include "logic/formula_to_bdd.hpp"
#include "logic/lowering/bounds.hpp"

namespace tactus::detail::automata {
namespace {

// The variables of the atoms come first, then `isLast`, and then those of states.
struct DfaAlphabet {
  base::HashMap<logic::FormulaId, bdd::Bdd> letters;  // at first those of the atoms
  bdd::BddVariable isLast{};
};

class ProgressionTranslator {
 public:
  ProgressionTranslator(logic::FormulaManager& formulas, DfaAlphabet& alphabet,
                        bdd::Manager& manager)
      : formulas_(formulas),
        alphabet_(alphabet),
        manager_(manager),
        budget_(manager.getBudget()),
        hasNext_(~manager.makeLiteral(alphabet.isLast)) {}

  Dfa translate(logic::FormulaId formula) {
    const bdd::Bdd initial = computeValue({formula, 0});
    bdd::BddAssignments expansions;
    for (std::size_t index = 0; index < variables_.size(); ++index) {
      const auto [key, variable] = variables_[index];
      expansions.emplace_back(variable, expandVariable(key));
    }
    const bdd::BddSubstitution expand(manager_, std::move(expansions));
    bdd::Bdd initialMemory(true);
    bdd::Bdd update(true);
    std::vector<bdd::BddVariable> current;
    bdd::BddAssignments renaming;
    for (auto latch = latches_.rbegin(); latch != latches_.rend(); ++latch) {
      const bdd::Bdd literal = manager_.makeLiteral(latch->current);
      initialMemory &= latch->isInitiallyTrue ? literal : ~literal;
      update &= ~(manager_.makeLiteral(latch->next) ^ values_.at({latch->remembered, kNow}));
      current.push_back(latch->current);
      renaming.emplace_back(latch->next, literal);
    }
    const bdd::Bdd currentCube = manager_.makeVariableSet(current);
    const bdd::BddSubstitution rename(manager_, std::move(renaming));
    internState(initial & initialMemory);
    base::IdVector<AutomatonState, DfaNode>& roots = builder_.getDfa().roots;
    while (roots.size() < states_.size()) {
      budget_.countExplored();
      bdd::Bdd step = expand(states_[roots.size()]);
      if (!latches_.empty()) step = rename(step.andExists(update, currentCube));
      roots.add(convertNode(step));
    }
    return std::move(builder_.getDfa());
  }

 private:
  // A formula, and how many steps after a state's first it is evaluated. `kNow` is the step that a
  // transition reads, which is the step before the target's first.
  using Key = std::pair<logic::FormulaId, std::int32_t>;
  static constexpr std::int32_t kNow = -1;

  struct Latch {
    logic::FormulaId remembered;
    bool isInitiallyTrue;
    bdd::BddVariable current;
    bdd::BddVariable next;
  };

  // The variable of `true` says that the step exists.
  bdd::Bdd getVariable(Key key) {
    if (key == Key{logic::kTrue, 0}) return hasNext_;
    const auto [entry, isNew] = variableIndices_.try_emplace(key, variables_.size());
    if (isNew) variables_.emplace_back(key, manager_.createVariable());
    return manager_.makeLiteral(variables_[entry->second].second);
  }

  // At the first step of a state, that step exists.
  bdd::Bdd expandVariable(Key key) {
    if (key.second > 0) return getVariable({key.first, key.second - 1});
    bdd::Bdd value = computeValue({key.first, kNow});
    for (; definedLatchCount_ < latches_.size(); ++definedLatchCount_)
      computeValue({latches_[definedLatchCount_].remembered, kNow});
    return value;
  }

  bdd::Bdd getPrevious(logic::FormulaId f) {
    const logic::Op op = formulas_.getOp(f);
    const auto [entry, isNew] = latchIndices_.try_emplace(f, latches_.size());
    if (isNew) {
      latches_.push_back({logic::isShift(op) ? formulas_.getFirstOperand(f) : f,
                          !logic::isStrong(op), manager_.createVariable(),
                          manager_.createVariable()});
    }
    return manager_.makeLiteral(latches_[entry->second].current);
  }

  [[nodiscard]] bool isVariable(Key key) const {
    const logic::Op op = formulas_.getOp(key.first);
    if (key.second == kNow || logic::isConstant(key.first)) return false;
    return formulas_.getTraits(key.first).isPropositional ||
           (!logic::isJunction(op) && !logic::hasClass(op, logic::OperatorClass::Next));
  }

  bdd::Bdd computeValue(Key root) {
    return base::computeBottomUp(
        root, values_, budget_,
        [&](Key key, std::vector<Key>& dependencies) {
          const logic::Op op = formulas_.getOp(key.first);
          if (isVariable(key) || formulas_.getTraits(key.first).isPropositional) return;
          if (logic::isShift(op) && logic::isPast(op)) return;
          // Variables that are created in the order of their steps keep a chain's BDD linear.
          if (logic::isShift(op)) getVariable({logic::kTrue, key.second + 1});
          for (const logic::FormulaId operand : formulas_.getOperands(key.first))
            dependencies.emplace_back(operand, key.second + (logic::isShift(op) ? 1 : 0));
        },
        [&](Key key) { return computeNode(key); });
  }

  bdd::Bdd computeNode(Key key) {
    const logic::FormulaId f = key.first;
    const logic::Op op = formulas_.getOp(f);
    if (isVariable(key)) return getVariable(key);
    if (formulas_.getTraits(f).isPropositional) {
      return logic::buildBdd(formulas_, f, alphabet_.letters, budget_,
                             [&](logic::FormulaId atom) { return alphabet_.letters.at(atom); });
    }
    const auto getValue = [&](logic::FormulaId operand) {
      return values_.at({operand, key.second});
    };
    if (logic::isJunction(op)) return logic::combineBdds(op, formulas_.getOperands(f), getValue);
    const auto guard = [&](const bdd::Bdd& exists, const bdd::Bdd& value) {
      return logic::isStrong(op) ? exists & value : ~exists | value;
    };
    if (logic::isShift(op) && logic::isPast(op)) return getPrevious(f);
    if (logic::isShift(op)) {
      return guard(getVariable({logic::kTrue, key.second + 1}),
                   values_.at({formulas_.getFirstOperand(f), key.second + 1}));
    }
    const bdd::Bdd rest = logic::isPast(op) ? getPrevious(f) : guard(hasNext_, getVariable({f, 0}));
    const bool isDisjunctive =
        logic::isPast(op) ? logic::isStrong(op) : logic::hasDisjunctiveUnfolding(op);
    const bdd::Bdd left =
        logic::isInfix(op) ? getValue(formulas_.getFirstOperand(f)) : bdd::Bdd(isDisjunctive);
    const bdd::Bdd right = getValue(formulas_.getLastOperand(f));
    return isDisjunctive ? right | (left & rest) : right & (left | rest);
  }

  AutomatonState internState(const bdd::Bdd& state) {
    const auto [entry, isNew] =
        stateIds_.try_emplace(state.getId(), base::toId<AutomatonState>(states_.size()));
    if (isNew) states_.push_back(state);
    return entry->second;
  }

  // NOLINTNEXTLINE(misc-no-recursion): once for each variable, as the operations on BDDs do
  DfaNode convertNode(const bdd::Bdd& step) {
    if (const auto entry = nodes_.find(step.getId()); entry != nodes_.end())
      return entry->second.second;
    DfaNode node;
    if (step.isConstant() || step.getTopVariable() > alphabet_.isLast) {
      node = DfaNode::makeTerminal(internState(step), !step.isFalse());
    } else if (step.getTopVariable() == alphabet_.isLast) {
      node = DfaNode::makeTerminal(internState(step.getLow()), !step.getHigh().isFalse());
    } else {
      const DfaNode low = convertNode(step.getLow());
      node = builder_.makeBranch(step.getTopVariable(), low, convertNode(step.getHigh()));
    }
    nodes_.try_emplace(step.getId(), step, node);
    return node;
  }

  logic::FormulaManager& formulas_;
  DfaAlphabet& alphabet_;
  bdd::Manager& manager_;
  base::Budget& budget_;
  bdd::Bdd hasNext_;
  std::vector<std::pair<Key, bdd::BddVariable>> variables_;
  base::HashMap<Key, std::size_t> variableIndices_;
  std::vector<Latch> latches_;
  base::HashMap<logic::FormulaId, std::size_t> latchIndices_;
  std::size_t definedLatchCount_ = 0;  // whose remembered formulas have values
  base::HashMap<Key, bdd::Bdd> values_;
  std::vector<bdd::Bdd> states_;
  base::HashMap<bdd::BddId, AutomatonState> stateIds_;
  base::HashMap<bdd::BddId, std::pair<bdd::Bdd, DfaNode>> nodes_;  // each keeps its id valid
  DfaBuilder builder_;
};

logic::FormulaId splitIntoJunctions(logic::FormulaManager& formulas, logic::FormulaId formula,
                                    base::Budget& budget) {
  logic::FormulaMap results;
  formula = logic::rewriteBottomUp(
      formulas, logic::toExtendedNormalForm(formulas, formula, true, budget), results, budget,
      [&](logic::FormulaId f) { return !formulas.getTraits(f).isPropositional; },
      [&](logic::FormulaId f, const std::vector<logic::FormulaId>& operands) {
        const bool isOverLetter = formulas.getTraits(operands[0]).isPropositional;
        return isOverLetter ? formulas.replaceOperands(f, operands)
                            : logic::distributeOverJunction(formulas, f, operands);
      });
  return logic::expandBounds(formulas, logic::toExtendedNormalForm(formulas, formula, true, budget),
                             budget);
}

Dfa combineSmallestFirst(std::vector<Dfa> operands, bool isIntersection, base::Budget& budget) {
  std::multimap<std::size_t, Dfa> queue;
  for (Dfa& dfa : operands) queue.emplace(dfa.roots.size(), std::move(dfa));
  while (queue.size() > 1) {
    const Dfa left = std::move(queue.extract(queue.begin()).mapped());
    const Dfa right = std::move(queue.extract(queue.begin()).mapped());
    Dfa product = minimizeDfa(buildDfaProduct(left, right, isIntersection, budget), budget);
    if (product.findSink(!isIntersection) == kInitialState) return product;
    queue.emplace(product.roots.size(), std::move(product));
  }
  return std::move(queue.begin()->second);
}

}  // namespace

std::vector<logic::FormulaId> listAtomsInOrder(const logic::FormulaManager& formulas,
                                               logic::FormulaId formula, base::Budget& budget) {
  std::vector<logic::FormulaId> atoms;
  logic::FormulaMap visited;
  logic::rewriteBottomUp(
      formulas, formula, visited, budget, [](logic::FormulaId) { return true; },
      [&](logic::FormulaId f, const std::vector<logic::FormulaId>& /*operands*/) {
        if (formulas.getOp(f) == logic::Op::Atom) atoms.push_back(f);
        return f;
      });
  return atoms;
}

Dfa translateToDfa(logic::FormulaManager& formulas, logic::FormulaId formula,
                   std::span<const logic::FormulaId> atoms, bdd::Manager& manager) {
  base::Budget& budget = manager.getBudget();
  DfaAlphabet alphabet;
  for (const logic::FormulaId atom : atoms)
    alphabet.letters.emplace(atom, manager.makeLiteral(manager.createVariable()));
  alphabet.isLast = manager.createVariable();
  formula = splitIntoJunctions(formulas, formula, budget);
  const auto isProduct = [&](logic::FormulaId f) {
    return logic::isJunction(formulas.getOp(f)) && !formulas.getTraits(f).isPropositional;
  };
  base::HashMap<logic::FormulaId, Dfa> results;
  base::computeBottomUp(
      formula, results, budget,
      [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
        if (isProduct(f)) base::append(dependencies, formulas.getOperands(f));
      },
      [&](logic::FormulaId f) {
        if (!isProduct(f)) {
          const Dfa dfa = ProgressionTranslator(formulas, alphabet, manager).translate(f);
          manager.releaseVariables(atoms.size() + 1);
          return minimizeDfa(dfa, budget);
        }
        std::vector<Dfa> operands;
        for (const logic::FormulaId operand : formulas.getOperands(f))
          operands.push_back(results.at(operand));
        return combineSmallestFirst(std::move(operands), formulas.getOp(f) == logic::Op::And,
                                    budget);
      });
  return std::move(results.at(formula));
}

}  // namespace tactus::detail::automata
