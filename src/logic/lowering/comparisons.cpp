#include "logic/lowering/comparisons.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "logic/comparison.hpp"
#include "logic/formula_builder.hpp"
#include "logic/lowering/signal_component.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {
namespace {

std::string formatTextValue(const Rational& value, const TextTable& texts) {
  if (denominator(value) == 1 && value >= 1 && value <= texts.size())
    return text::quoteString(texts[TextId{static_cast<std::uint32_t>(numerator(value)) - 1}]);
  std::string other = value == 0 ? "other" : "other " + formatRational(value);
  while (texts.find(other)) other += '_';
  return text::quoteString(other);
}

Valuation formatValues(const SignalComponent& component,
                       std::span<const SignalComponent::Literal> literals, const TextTable& texts) {
  const std::optional<std::vector<Rational>> values = component.solve(literals);
  if (!values) throw std::logic_error("no values satisfy the comparisons of a step");
  Valuation valuation;
  valuation.reserve(values->size());
  for (const auto& [name, type] : component.signals) {
    const Rational& value = (*values)[valuation.size()];
    valuation.push_back(
        {name, type == SignalType::Text ? formatTextValue(value, texts) : formatRational(value)});
  }
  return valuation;
}

}  // namespace

struct ComparisonTheory::State {
  FormulaManager& formulas;
  TextTable texts = {};
  std::vector<SignalComponent> components = {};
};

ComparisonTheory::ComparisonTheory(FormulaManager& formulas, base::Budget& budget)
    : state_(std::make_unique<State>(State{formulas})) {
  const std::vector<SignalDeclaration> signals = inferSignalTypes(formulas);
  base::HashMap<std::string, std::vector<AtomId>> atomsBySignal;
  base::HashMap<std::string, SignalType> unvisitedTypes;
  for (const auto& [name, type] : signals) unvisitedTypes.emplace(name, type);
  for (const AtomId atom : formulas.getComparisonAtoms()) {
    for (const Comparison::Term& term : formulas.findComparison(atom)->terms)
      atomsBySignal[term.signal].push_back(atom);
  }
  for (const SignalDeclaration& root : signals) {
    std::vector<SignalDeclaration> members;
    std::vector<AtomId> atoms;
    const auto visitSignal = [&](const std::string& name) {
      const auto entry = unvisitedTypes.find(name);
      if (entry == unvisitedTypes.end()) return;
      members.push_back({name, entry->second});
      unvisitedTypes.erase(entry);
      base::append(atoms, atomsBySignal.at(name));
    };
    visitSignal(root.name);
    // NOLINTNEXTLINE(modernize-loop-convert): the vector grows
    for (std::size_t next = 0; next < atoms.size(); ++next) {
      for (const auto& term : formulas.findComparison(atoms[next])->terms) visitSignal(term.signal);
    }
    if (members.empty()) continue;
    base::makeSet(atoms);
    state_->components.emplace_back(formulas, std::move(members), std::move(atoms), state_->texts,
                                    budget);
  }
}

ComparisonTheory::~ComparisonTheory() = default;

std::vector<FormulaId> ComparisonTheory::listConstraints() const {
  std::vector<FormulaId> constraints;
  for (const SignalComponent& component : state_->components) {
    if (const FormulaId f = component.conjoinLemmas(); f != kTrue) constraints.push_back(f);
  }
  return constraints;
}

FormulaId ComparisonTheory::buildInvariant() const {
  const FormulaId constraint = makeJunction(state_->formulas, Op::And, listConstraints());
  return constraint == kTrue ? kTrue : state_->formulas.make(Op::Always, {constraint});
}

bool ComparisonTheory::isExact() const {
  return std::ranges::all_of(state_->components, &SignalComponent::isExact);
}

bool ComparisonTheory::refine(std::span<const std::vector<AtomId>> steps) {
  std::vector distinctSteps(steps.begin(), steps.end());
  base::makeSet(distinctSteps);
  bool hasInfeasibleStep = false;
  for (SignalComponent& component : state_->components) {
    for (const std::vector<AtomId>& step : distinctSteps) {
      if (!component.isExact &&
          !component.solveOrLearn(component.listLiterals(step, component.atoms)))
        hasInfeasibleStep = true;
    }
  }
  return hasInfeasibleStep;
}

FormulaId ComparisonTheory::buildGameObjective(FormulaId objective,
                                               std::span<const FormulaId> inputs) {
  FormulaManager& formulas = state_->formulas;
  std::vector<FormulaId> assumptions;
  std::vector<FormulaId> guarantees{objective};
  for (SignalComponent& component : state_->components) {
    if (!component.isExact) component.enumerateLemmas(std::numeric_limits<std::size_t>::max());
    const FormulaId constraint = component.conjoinLemmas();
    if (constraint == kTrue) continue;
    const bool isInput =
        std::ranges::contains(inputs, formulas.makeAtom(formulas.getName(component.atoms[0])));
    (isInput ? assumptions : guarantees).push_back(formulas.make(Op::Always, {constraint}));
  }
  const FormulaId guarantee = makeJunction(formulas, Op::And, std::move(guarantees));
  if (assumptions.empty()) return guarantee;
  return formulas.make(Op::Implies, {makeJunction(formulas, Op::And, assumptions), guarantee});
}

std::vector<Valuation> ComparisonTheory::findValues(
    std::span<const std::vector<AtomId>> steps) const {
  return findValues(steps, state_->formulas.getComparisonAtoms());
}

std::vector<Valuation> ComparisonTheory::findValues(std::span<const std::vector<AtomId>> steps,
                                                    std::span<const AtomId> knownAtoms) const {
  std::vector<Valuation> valuations(steps.size());
  for (const SignalComponent& component : state_->components) {
    std::map<std::vector<SignalComponent::Literal>, Valuation> cache;
    for (std::size_t step = 0; step < steps.size(); ++step) {
      const auto [entry, isNew] =
          cache.try_emplace(component.listLiterals(steps[step], knownAtoms));
      if (isNew && !entry->first.empty())
        entry->second = formatValues(component, entry->first, state_->texts);
      base::append(valuations[step], entry->second);
    }
  }
  return valuations;
}

}  // namespace tactus::detail::logic
