#include "logic/lowering/signal_component.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/minimal_subset.hpp"
#include "logic/formula_builder.hpp"

namespace tactus::detail::logic {
namespace {

// For the eager search in one component.
constexpr std::size_t kMaxFeasibilityChecks = 500;

}  // namespace

SignalComponent::SignalComponent(FormulaManager& formulas,
                                 std::vector<SignalDeclaration> ownSignals,
                                 std::vector<AtomId> ownAtoms, TextTable& texts,
                                 base::Budget& budget)
    : signals(std::move(ownSignals)),
      atoms(std::move(ownAtoms)),
      formulas_(&formulas),
      budget_(&budget) {
  for (const SignalDeclaration& signal : signals)
    isInteger_.push_back(formulas.isIntegerSignal(signal.name));
  for (const AtomId atom : atoms) {
    constraints_.push_back(buildConstraint(*formulas.findComparison(atom), texts));
    forms_[constraints_.back().coefficients].push_back(constraints_.size() - 1);
  }
  for (const auto& form : forms_) addOrderLemmas(form.second);
  enumerateLemmas(kMaxFeasibilityChecks);
}

void SignalComponent::enumerateLemmas(std::size_t maxChecks) {
  struct Node {
    std::vector<Literal> literals;
    std::vector<Rational> values;  // satisfy all literals but perhaps the last
  };
  const std::vector<std::size_t> indices = listDependentComparisons();
  for (std::vector stack{Node{{}, std::vector<Rational>(signals.size())}}; !stack.empty();) {
    Node node = std::move(stack.back());
    stack.pop_back();
    budget_->poll();
    if (!node.literals.empty() && !getConstraint(node.literals.back()).isSatisfiedBy(node.values)) {
      if (isRefuted(node.literals)) continue;
      if (maxChecks-- == 0) return;
      auto values = solveOrLearn(node.literals);
      if (!values) continue;
      node.values = std::move(*values);
    }
    if (node.literals.size() == indices.size()) continue;
    const std::size_t index = indices[node.literals.size()];
    for (const bool value : {false, true})
      stack.emplace_back(node).literals.emplace_back(index, value);
  }
  isExact = true;
}

std::optional<std::vector<Rational>> SignalComponent::solve(
    std::span<const Literal> literals) const {
  std::vector<LinearConstraint> selected;
  selected.reserve(literals.size());
  for (const Literal& literal : literals) selected.push_back(getConstraint(literal));
  auto values = solveLinearConstraints(selected, isInteger_, *budget_);
  const auto holds = [&](const LinearConstraint& c) { return !values || c.isSatisfiedBy(*values); };
  if (!std::ranges::all_of(selected, holds))
    throw std::logic_error("the values of the signals violate a comparison");
  return values;
}

std::optional<std::vector<Rational>> SignalComponent::solveOrLearn(
    const std::vector<Literal>& literals) {
  if (auto values = solve(literals)) return values;
  std::vector<Literal> core = base::findMinimalSubset(
      literals, [&](const std::vector<Literal>& subset) { return !solve(subset); });
  std::vector<FormulaId> clause;
  clause.reserve(core.size());
  for (const auto& [index, value] : core) clause.push_back(makeLiteral(index, !value));
  lemmas_.push_back(makeJunction(*formulas_, Op::Or, std::move(clause)));
  cores_.push_back(std::move(core));
  return std::nullopt;
}

std::vector<SignalComponent::Literal> SignalComponent::listLiterals(
    std::span<const AtomId> trueAtoms, std::span<const AtomId> knownAtoms) const {
  std::vector<Literal> literals;
  for (std::size_t index = 0; index < atoms.size(); ++index) {
    if (base::setContains(knownAtoms, atoms[index]))
      literals.emplace_back(index, base::setContains(trueAtoms, atoms[index]));
  }
  return literals;
}

FormulaId SignalComponent::conjoinLemmas() const {
  return makeJunction(*formulas_, Op::And, lemmas_);
}

LinearConstraint SignalComponent::buildConstraint(const Comparison& comparison,
                                                  TextTable& texts) const {
  LinearConstraint constraint{std::vector<Rational>(signals.size()),
                              convertToRational(comparison.constant), comparison.relation};
  if (comparison.text) constraint.constant -= base::toIndex(texts.intern(*comparison.text)) + 1;
  for (const auto& [signal, coefficient] : comparison.terms) {
    const auto index =
        std::ranges::find(signals, signal, &SignalDeclaration::name) - signals.begin();
    constraint.coefficients[static_cast<std::size_t>(index)] = convertToRational(coefficient);
  }
  return constraint.normalize();
}

LinearConstraint SignalComponent::getConstraint(const Literal& literal) const {
  return literal.second ? constraints_[literal.first] : constraints_[literal.first].negate();
}

FormulaId SignalComponent::makeLiteral(std::size_t index, bool value) const {
  const FormulaId atom = formulas_->makeAtom(formulas_->getName(atoms[index]));
  return value ? atom : makeNot(*formulas_, atom);
}

bool SignalComponent::isRefuted(const std::vector<Literal>& literals) const {
  return std::ranges::any_of(cores_,
                             [&](const auto& core) { return base::isSubset(core, literals); });
}

void SignalComponent::addImplication(FormulaId premise, FormulaId conclusion) {
  lemmas_.push_back(makeOr(*formulas_, makeNot(*formulas_, premise), conclusion));
}

std::map<Rational, SignalComponent::Threshold> SignalComponent::collectThresholds(
    const std::vector<std::size_t>& indices) {
  std::map<Rational, Threshold> thresholds;
  for (const std::size_t index : indices) {
    const bool isPositive = constraints_[index].relation <= Relation::Equal;
    const Relation relation = getConstraint({index, isPositive}).relation;
    Threshold& threshold = thresholds[-constraints_[index].constant];
    std::optional<FormulaId>& bound =
        relation == Relation::Less ? threshold.isBelow : threshold.isAtMost;
    std::optional<FormulaId>& entry = relation == Relation::Equal ? threshold.isEqual : bound;
    const FormulaId literal = makeLiteral(index, isPositive);
    if (entry) {
      addImplication(*entry, literal);
      addImplication(literal, *entry);
    }
    entry = literal;
  }
  return thresholds;
}

void SignalComponent::addOrderLemmas(const std::vector<std::size_t>& indices) {
  // Some atom so far puts the form below the current threshold.
  FormulaId isLower = kFalse;
  const auto addBound = [&](std::optional<FormulaId> bound) {
    if (bound) addImplication(std::exchange(isLower, *bound), *bound);
  };
  for (const auto& entry : collectThresholds(indices)) {
    const auto& [isBelow, isAtMost, isEqual] = entry.second;
    addBound(isBelow);
    if (isEqual) {
      addImplication(*isEqual, makeNot(*formulas_, isLower));
      isLower = formulas_->make(Op::Or, {isLower, *isEqual});
      if (isBelow && isAtMost) addImplication(*isAtMost, isLower);
    }
    addBound(isAtMost);
  }
}

std::vector<std::size_t> SignalComponent::listDependentComparisons() const {
  auto remaining = forms_;
  for (std::size_t previousCount = 0;
       std::exchange(previousCount, remaining.size()) != remaining.size();) {
    for (std::size_t signal = 0; signal < signals.size(); ++signal) {
      budget_->poll();
      const auto hasSignal = [&](const auto& form) { return form.first[signal] != 0; };
      if (!isInteger_[signal] && std::ranges::count_if(remaining, hasSignal) == 1)
        std::erase_if(remaining, hasSignal);
    }
  }
  std::vector<std::size_t> indices;
  for (const auto& form : remaining) base::append(indices, form.second);
  base::makeSet(indices);
  return indices;
}

}  // namespace tactus::detail::logic
