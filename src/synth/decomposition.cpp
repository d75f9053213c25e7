#include "synth/decomposition.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

#include "base/bottom_up.hpp"
#include "logic/normal_form.hpp"
#include "logic/simplifier.hpp"
#include "logic/substitution.hpp"
#include "synth/options.hpp"

namespace tactus::detail::synth {
namespace {

using OutputSet = base::HashSet<logic::FormulaId>;

// The *skeleton* of a formula consists of its outermost operators that distribute over a
// conjunction: &, G, X, and | if only one operand has outputs. The outputs of each subformula below
// the skeleton are in one class.
class OutputSplitter {
 public:
  OutputSplitter(logic::FormulaManager& formulas, const OutputSet& outputs, base::Budget& budget)
      : formulas_(formulas), outputs_(outputs), budget_(budget) {}

  // Formulas with disjoint outputs, whose conjunction is equivalent to `root`.
  std::vector<logic::FormulaId> split(logic::FormulaId root) {
    base::HashSet<logic::FormulaId> visited;
    for (std::vector worklist{root}; !worklist.empty();) {
      const logic::FormulaId f = worklist.back();
      worklist.pop_back();
      if (!visited.insert(f).second) continue;
      const std::vector<logic::FormulaId> operands = listSkeletonOperands(f);
      if (operands.empty()) uniteOutputs(f);
      base::append(worklist, operands);
    }
    std::vector<logic::FormulaId> parts;
    for (const auto& [output, part] : base::computeBottomUp(
             root, parts_, budget_,
             [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
               base::append(dependencies, listSkeletonOperands(f));
             },
             [&](logic::FormulaId f) { return splitNode(f); }))
      parts.push_back(part);
    return parts;
  }

 private:
  using Parts = std::map<logic::FormulaId, logic::FormulaId>;  // by representative output
  static constexpr logic::FormulaId kNoOutput = logic::kTrue;

  // Some output in `root`, or `kNoOutput`.
  logic::FormulaId findOutput(logic::FormulaId root) {
    return base::computeBottomUp(
        root, someOutputs_, budget_,
        [&](logic::FormulaId f, std::vector<logic::FormulaId>& dependencies) {
          base::append(dependencies, formulas_.getOperands(f));
        },
        [&](logic::FormulaId f) {
          logic::FormulaId output = outputs_.contains(f) ? f : kNoOutput;
          for (const logic::FormulaId operand : formulas_.getOperands(f))
            output = std::max(output, someOutputs_.at(operand));
          return output;
        });
  }

  std::vector<logic::FormulaId> listSkeletonOperands(logic::FormulaId f) {
    const logic::Op op = formulas_.getOp(f);
    std::vector<logic::FormulaId> operands;
    const bool distributes =
        logic::isJunction(op) || op == logic::Op::Always || op == logic::Op::Next;
    if (!distributes || findOutput(f) == kNoOutput) return operands;
    base::append(operands, formulas_.getOperands(f));
    if (op != logic::Op::Or) return operands;
    std::erase_if(operands, [&](logic::FormulaId g) { return findOutput(g) == kNoOutput; });
    if (operands.size() > 1) operands.clear();
    return operands;
  }

  logic::FormulaId findRepresentative(logic::FormulaId f) {
    logic::FormulaId output = findOutput(f);
    for (auto link = parents_.find(output); link != parents_.end(); link = parents_.find(output)) {
      if (const auto next = parents_.find(link->second); next != parents_.end())
        link->second = next->second;
      output = link->second;
    }
    return output;
  }

  void uniteOutputs(logic::FormulaId root) {
    for (std::vector worklist{root}; !worklist.empty();) {
      budget_.poll();
      const logic::FormulaId f = worklist.back();
      worklist.pop_back();
      if (findOutput(f) == kNoOutput) continue;
      const logic::FormulaId own = findRepresentative(f);
      const logic::FormulaId shared = findRepresentative(root);
      if (own != shared) parents_[own] = shared;
      if (united_.insert(f).second) base::append(worklist, formulas_.getOperands(f));
    }
  }

  Parts splitNode(logic::FormulaId f) {
    const std::vector<logic::FormulaId> operands = listSkeletonOperands(f);
    if (operands.empty()) return {{findRepresentative(f), f}};
    std::map<logic::FormulaId, std::vector<logic::FormulaId>> groups;
    for (const logic::FormulaId operand : operands) {
      for (const auto& [output, part] : parts_.at(operand)) groups[output].push_back(part);
    }
    const logic::Op op = formulas_.getOp(f);
    Parts parts;
    for (auto& [output, group] : groups) {
      budget_.poll();
      if (op == logic::Op::Or) {
        base::append(group, formulas_.getOperands(f));
        group.erase(std::find(group.begin() + 1, group.end(), operands[0]));
      }
      parts[output] = logic::isJunction(op) ? logic::makeJunction(formulas_, op, std::move(group))
                                            : formulas_.make(op, group);
    }
    return parts;
  }

  logic::FormulaManager& formulas_;
  const OutputSet& outputs_;
  base::Budget& budget_;
  base::HashMap<logic::FormulaId, logic::FormulaId> someOutputs_;
  base::HashMap<logic::FormulaId, logic::FormulaId> parents_;  // a union-find forest of outputs
  base::HashSet<logic::FormulaId> united_;
  base::HashMap<logic::FormulaId, Parts> parts_;
};

class Decomposer {
 public:
  Decomposer(logic::FormulaManager& formulas, const Interface& interface, base::Budget& budget)
      : formulas_(formulas), budget_(budget) {
    outputs_.insert(interface.outputs.begin(), interface.outputs.end());
  }

  Decomposition decompose(logic::FormulaId formula) {
    const SynthOptions options(budget_);
    std::multimap<std::size_t, Component> bySize;
    std::vector<Component> worklist{{logic::toNegationNormalForm(formulas_, formula, budget_)}};
    while (!worklist.empty()) {
      Component component = std::move(worklist.back());
      worklist.pop_back();
      logic::LiteralOccurrences occurrences;
      do {
        component.formula = simplify_(component.formula);
        occurrences = logic::collectLiterals(formulas_, component.formula, budget_);
      } while (options.isEnabled("synth.pure-signals") &&
               fixPureSignals(component, occurrences.literals));
      if (component.formula == logic::kTrue) continue;
      const std::vector<logic::FormulaId> parts =
          OutputSplitter(formulas_, outputs_, budget_).split(component.formula);
      // A part without outputs may reappear in each split, so it does not count.
      const auto count = std::ranges::count_if(parts, [&](auto part) { return hasOutput(part); });
      if (count < 2 || !options.isEnabled("synth.decompose")) {
        bySize.emplace(occurrences.subformulaCount, std::move(component));
        continue;
      }
      for (const logic::FormulaId part : parts) worklist.push_back({part, component.fixedLiterals});
    }
    for (auto& [size, component] : bySize) result_.components.push_back(std::move(component));
    base::makeSet(result_.trueOutputs);
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool isOutputLiteral(logic::FormulaId literal) {
    return outputs_.contains(literal) || outputs_.contains(negate_(literal));
  }

  bool hasOutput(logic::FormulaId f) {
    return std::ranges::any_of(logic::collectLiterals(formulas_, f, budget_).literals,
                               [&](logic::FormulaId literal) { return isOutputLiteral(literal); });
  }

  // Returns whether there was one. `literals` are those of the component.
  bool fixPureSignals(Component& component, const std::vector<logic::FormulaId>& literals) {
    std::vector<logic::FormulaId> outputs;
    std::vector<logic::FormulaId> inputs;
    for (const logic::FormulaId literal : literals) {
      if (base::setContains(literals, negate_(literal))) continue;
      if (outputs_.contains(literal)) result_.trueOutputs.push_back(literal);
      if (isOutputLiteral(literal)) {
        outputs.push_back(literal);
      } else {
        inputs.push_back(negate_(literal));
      }
    }
    if (inputs.empty() && outputs.empty()) return false;
    base::makeSet(inputs);
    const logic::FormulaId negation =
        negate_(logic::assumeLiterals(formulas_, component.formula, outputs, budget_));
    component.formula = negate_(logic::assumeLiterals(formulas_, negation, inputs, budget_));
    base::append(component.fixedLiterals, inputs);
    base::append(component.fixedLiterals, outputs);
    return true;
  }

  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  logic::Negator negate_{formulas_, budget_};
  logic::Simplifier simplify_{formulas_, budget_};
  OutputSet outputs_;
  Decomposition result_;
};

}  // namespace

Decomposition decomposeSpecification(logic::FormulaManager& formulas, logic::FormulaId formula,
                                     const Interface& interface, base::Budget& budget) {
  if (interface.pastLatches.empty())
    return Decomposer(formulas, interface, budget).decompose(formula);
  // A latch hides the signals that it reads, and their polarity.
  formula =
      logic::Simplifier(formulas, budget)(logic::toNegationNormalForm(formulas, formula, budget));
  Decomposition whole;
  if (formula != logic::kTrue) whole.components.push_back({formula});
  return whole;
}

}  // namespace tactus::detail::synth
