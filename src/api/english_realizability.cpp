#include "api/english_realizability.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <memory>
#include <utility>

#include "api/requirements.hpp"
#include "base/minimal_subset.hpp"
#include "english/bound_approximation.hpp"
#include "logic/comparison.hpp"
#include "logic/formula_builder.hpp"
#include "logic/formula_copy.hpp"
#include "logic/lowering/comparisons.hpp"
#include "synth/comparisons.hpp"
#include "synth/counter_play.hpp"
#include "synth/solver.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::api {
namespace {

using NameSet = std::vector<std::string>;

// A name may also be written as its phrase.
NameSet resolveSignalNames(const NameSet& written, const NameSet& known, bool mayBeUnused) {
  NameSet names;
  for (const std::string& spelling : written) {
    std::string name = mayBeUnused || base::setContains(known, spelling)
                           ? spelling
                           : english::convertToName(spelling);
    if (base::setContains(known, name)) {
      names.push_back(std::move(name));
    } else if (!mayBeUnused) {
      throw text::InputError(
          known.empty() ? "the requirements have no signal"
                        : text::formatUnknownName(
                              "input or output", spelling, known.size(),
                              [&](std::size_t index) -> std::string_view { return known[index]; }));
    }
  }
  base::makeSet(names);
  return names;
}

std::vector<logic::AtomId> listComparisons(const logic::FormulaManager& formulas,
                                           logic::FormulaId root, base::Budget& budget) {
  std::vector<logic::AtomId> atoms;
  logic::FormulaMap visited;
  logic::rewriteBottomUp(
      formulas, root, visited, budget, [](logic::FormulaId) { return true; },
      [&](logic::FormulaId f, const std::vector<logic::FormulaId>& /*operands*/) {
        if (formulas.getOp(f) == logic::Op::Atom &&
            formulas.findComparison(formulas.getAtom(f)) != nullptr)
          atoms.push_back(formulas.getAtom(f));
        return f;
      });
  return atoms;
}

}  // namespace

void resolveInterface(const english::RequirementFile& file, const logic::FormulaManager& formulas,
                      EnglishResult& result, base::Budget& budget) {
  NameSet known;
  for (const logic::Requirement& requirement : file.requirements)
    base::append(known, english::listSignalNames(formulas, requirement.formula, budget));
  base::makeSet(known);
  const NameSet inputs =
      resolveSignalNames(file.inputs.value_or(NameSet()), known, file.mayHaveUnusedNames);
  const NameSet outputs = resolveSignalNames(file.outputs.value_or(NameSet()), known, false);
  for (const std::string& name : known) {
    const bool isInput =
        file.inputs ? base::setContains(inputs, name) : !base::setContains(outputs, name);
    if (file.outputs && isInput == base::setContains(outputs, name)) {
      throw text::InputError(std::format(
          "'{}' must be in exactly one of the inputs and the outputs", text::abbreviateText(name)));
    }
    (isInput ? result.inputs : result.outputs).push_back(name);
  }
}

// It has a manager of its own, so that the theory covers only its comparisons.
struct RealizabilityChecker::Game {
  // An approximation of long bounds often decides the game, and is much smaller.
  static std::unique_ptr<Game> solveRequirements(const RealizabilityChecker& checker,
                                                 const english::Indices& indices) {
    logic::FormulaManager& source = checker.formulas_;
    const auto conjoin = [&](const english::Indices& members) {
      std::vector<logic::FormulaId> conjuncts;
      conjuncts.reserve(members.size());
      for (const std::size_t index : members)
        conjuncts.push_back(checker.file_.requirements[index].formula);
      return logic::makeJunction(source, logic::Op::And, std::move(conjuncts));
    };
    const logic::FormulaId objective = logic::makeOr(
        source, logic::makeNot(source, conjoin(checker.file_.assumptions)), conjoin(indices));
    const auto [stronger, weaker] =
        english::approximateLongBounds(source, objective, checker.budget_);
    auto game = std::make_unique<Game>(checker, stronger);
    if (stronger == objective || game->solution.isRealizable) return game;
    game = std::make_unique<Game>(checker, weaker);
    if (weaker == objective || !game->solution.isRealizable) return game;
    return std::make_unique<Game>(checker, objective);
  }

  Game(const RealizabilityChecker& checker, logic::FormulaId objective) {
    const logic::FormulaManager& source = checker.formulas_;
    for (const logic::AtomId atom : listComparisons(source, objective, checker.budget_)) {
      const auto comparison =
          std::make_shared<const logic::Comparison>(*source.findComparison(atom));
      formulas.makeComparison(source.getName(atom), comparison);
      for (const logic::Comparison::Term& term : comparison->terms) {
        if (source.isIntegerSignal(term.signal)) formulas.declareIntegerSignal(term.signal);
      }
    }
    logic::FormulaMap copies;
    problem.formula = logic::copyFormula(source, objective, formulas, copies, checker.budget_);
    for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(formulas.getAtomCount())) {
      const std::string name(formulas.getName(atom));
      const logic::Comparison* comparison = formulas.findComparison(atom);
      const bool isInput = base::setContains(
          checker.inputs_, comparison == nullptr ? name : comparison->terms[0].signal);
      (isInput ? problem.interface.inputs : problem.interface.outputs)
          .push_back(formulas.makeAtom(name));
    }
    theory = std::make_unique<logic::ComparisonTheory>(formulas, checker.budget_);
    problem.formula = theory->buildGameObjective(problem.formula, problem.interface.inputs);
    solution = synth::decideRealizability(formulas, problem.formula, problem.interface, false,
                                          checker.budget_);
  }

  logic::FormulaManager formulas;
  std::unique_ptr<logic::ComparisonTheory> theory;
  synth::Problem problem;
  synth::Realizability solution;
};

RealizabilityChecker::RealizabilityChecker(const english::RequirementFile& file,
                                           logic::FormulaManager& formulas, NameSet inputs,
                                           NameSet inexactNames, base::Budget& budget)
    : file_(file),
      formulas_(formulas),
      inputs_(std::move(inputs)),
      inexactNames_(std::move(inexactNames)),
      budget_(budget),
      outputs_(file.requirements.size()),
      isRemoved_(file.requirements.size()) {
  bool hasSharedOutput = false;  // in an assumption, which is part of each game
  for (std::size_t index = 0; index < outputs_.size(); ++index) {
    NameSet names = english::listSignalNames(formulas, file.requirements[index].formula, budget);
    const bool isAssumption = base::setContains(file.assumptions, index);
    const bool isOmitted = !isExact(index, names);
    if (isOmitted) omitted_ = index;
    if (isOmitted && isAssumption) return;
    std::erase_if(names, [&](const std::string& name) { return base::setContains(inputs_, name); });
    hasSharedOutput = hasSharedOutput || (isAssumption && !names.empty());
    isRemoved_[index] = isAssumption || isOmitted;
    if (!isRemoved_[index]) outputs_[index] = std::move(names);
  }
  std::vector<NameSet> links = outputs_;
  if (hasSharedOutput) links.assign(links.size(), {""});
  for (const english::Indices& component : english::findComponents(links))
    base::append(candidates_, listCandidates(component));
  std::ranges::stable_sort(candidates_, {}, &english::Indices::size);
  std::ranges::reverse(candidates_);
}

bool RealizabilityChecker::isExact(std::size_t index, const NameSet& names) const {
  return base::areDisjoint(names, inexactNames_) &&
         std::ranges::all_of(listComparisons(formulas_, file_.requirements[index].formula, budget_),
                             [&](logic::AtomId atom) {
                               const auto& terms = formulas_.findComparison(atom)->terms;
                               return std::ranges::all_of(
                                   terms, [&](const logic::Comparison::Term& term) {
                                     return base::setContains(inputs_, term.signal) ==
                                            base::setContains(inputs_, terms[0].signal);
                                   });
                             });
}

std::vector<english::Indices> RealizabilityChecker::listCandidates(
    const english::Indices& component) const {
  std::map<std::string, english::Indices> indicesByOutput;
  for (const std::size_t index : component) {
    for (const std::string& name : outputs_[index]) indicesByOutput[name].push_back(index);
  }
  std::vector<english::Indices> candidates{component};
  for (const auto& [name, indices] : indicesByOutput) candidates.push_back(indices);
  for (std::ptrdiff_t count = std::ssize(component) / 2; count > 1; count /= 2)
    candidates.emplace_back(component.begin(), component.begin() + count);
  for (english::Indices& candidate : candidates) base::makeSet(candidate);
  base::makeSet(candidates);
  return candidates;
}

bool RealizabilityChecker::isUnrealizable(const english::Indices& indices) const {
  return !indices.empty() && !Game::solveRequirements(*this, indices)->solution.isRealizable;
}

bool RealizabilityChecker::hasConflict() {
  for (; !candidates_.empty(); candidates_.pop_back()) {
    std::erase_if(candidates_.back(), [&](std::size_t index) { return isRemoved_[index]; });
    if (isUnrealizable(candidates_.back())) return true;
  }
  return false;
}

english::Indices RealizabilityChecker::extractConflict() {
  english::Indices conflict = base::findMinimalSubset(
      candidates_.back(), [&](const english::Indices& indices) { return isUnrealizable(indices); });
  for (const std::size_t index : conflict) isRemoved_[index] = true;
  return conflict;
}

CounterPlay RealizabilityChecker::findPlay(const english::Indices& conflict) {
  const std::unique_ptr<Game> game = Game::solveRequirements(*this, conflict);
  CounterPlay play = synth::findCounterPlay(game->formulas, game->problem, game->solution,
                                            makeSatOracle(game->formulas, budget_), budget_);
  synth::addInputValues(play, *game->theory, game->formulas);
  return play;
}

}  // namespace tactus::detail::api
