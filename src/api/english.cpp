#include "tactus/english.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <format>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "api/english_realizability.hpp"
#include "api/guarded.hpp"
#include "api/requirements.hpp"
#include "automata/public_automaton.hpp"
#include "base/interning.hpp"
#include "base/minimal_subset.hpp"
#include "english/explanation.hpp"
#include "english/read_back.hpp"
#include "english/requirement_check.hpp"
#include "english/requirement_file.hpp"
#include "english/similar_atoms.hpp"
#include "logic/comparison.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/lowering/comparisons.hpp"
#include "logic/parser.hpp"
#include "logic/printer.hpp"
#include "logic/time_bounds.hpp"
#include "sat/conjunction.hpp"
#include "sat/subset_solver.hpp"
#include "text/utf8.hpp"

namespace tactus {
namespace detail::api {
namespace {

constexpr std::int64_t kMaxExampleStepCount = 100'000;

english::SubsetSolver createSubsetSolver(logic::FormulaManager& formulas,
                                         logic::FormulaId invariant, base::Budget& budget) {
  const auto solver = std::make_shared<sat::SubsetSolver>(formulas, invariant, budget);
  return {std::bind_front(&sat::SubsetSolver::isSatisfiable, solver),
          std::bind_front(&sat::SubsetSolver::hasShortModel, solver),
          std::bind_front(&sat::SubsetSolver::findConflict, solver)};
}

// For a theory that is refined lazily.
english::SubsetSolver wrapSatOracle(const logic::IsSatisfiable& oracle) {
  const auto isSatisfiable = [oracle](logic::FormulaId constraint,
                                      std::span<const logic::FormulaId> conjuncts) {
    std::vector query{constraint};
    base::append(query, conjuncts);
    return oracle(query);
  };
  const auto findConflict =
      [isSatisfiable](
          logic::FormulaId constraint,
          std::span<const logic::FormulaId> conjuncts) -> std::optional<english::Indices> {
    if (isSatisfiable(constraint, conjuncts)) return std::nullopt;
    english::Indices indices(conjuncts.size());
    std::iota(indices.begin(), indices.end(), std::size_t{0});
    return base::findMinimalSubset(std::move(indices), [&](const english::Indices& subset) {
      std::vector<logic::FormulaId> query;
      query.reserve(subset.size());
      for (const std::size_t index : subset) query.push_back(conjuncts[index]);
      return !isSatisfiable(constraint, query);
    });
  };
  return {isSatisfiable, isSatisfiable, findConflict};
}

class EnglishCheck {
 public:
  EnglishCheck(english::RequirementFile file, logic::FormulaManager& formulas,
               std::size_t maxConflictCount, EnglishResult& result, base::Budget& budget)
      : file_(std::move(file)),
        formulas_(formulas),
        maxConflictCount_(std::max<std::size_t>(maxConflictCount, 1)),
        result_(result),
        budget_(budget),
        theory_(formulas, budget) {}

  Verdict run() {
    const bool hasInterface = file_.inputs || file_.outputs;
    if (hasInterface) {
      resolveInterface(file_, formulas_, result_, budget_);
      noteOutputAssumptions();
      equateActionsWithStatements();
    }
    convertDurations();
    const logic::IsSatisfiable oracle =
        theory_.isExact() ? nullptr : makeSatOracle(formulas_, budget_);
    const logic::FormulaId invariant = theory_.buildInvariant();
    english::RequirementChecker checker(
        formulas_, file_.requirements,
        [&] {
          return oracle ? wrapSatOracle(oracle) : createSubsetSolver(formulas_, invariant, budget_);
        },
        budget_);
    if (!checker.isConsistent()) {
      collectConflicts([&] { return checker.findNextConflict(); }, {});
      return Verdict::Unsat;
    }
    if (hasInterface && isUnrealizable()) return Verdict::Unrealizable;
    if (const std::vector<std::string> names = listInexactNames(); !names.empty()) {
      stopInconclusive(std::format("no conflict was found, but '{}' is outside linear arithmetic",
                                   text::abbreviateText(names[0])));
    }
    std::vector<logic::FormulaId> conjuncts;
    tryAddEvidence("search for redundant and vacuous requirements", result_.notes, [&] {
      result_.findings = checker.findRedundantAndVacuous(conjuncts);
      result_.hasFindings = true;
    });
    tryAddEvidence("example run", result_.notes, [&] { addExample(std::move(conjuncts)); });
    return hasInterface ? Verdict::Realizable : Verdict::Sat;
  }

 private:
  [[noreturn]] void stopInconclusive(std::string note) {
    result_.notes.push_back(std::move(note));
    throw base::BudgetExhausted(StopReason::Inconclusive);
  }

  void noteOutputAssumptions() {
    for (const std::size_t index : file_.assumptions) {
      const logic::Requirement& assumption = file_.requirements[index];
      if (std::ranges::any_of(
              english::listSignalNames(formulas_, assumption.formula, budget_),
              [&](const std::string& name) { return base::setContains(result_.inputs, name); }))
        continue;
      result_.notes.push_back(std::format(
          "{} is an assumption by its label, but has no input, so a controller may violate it to "
          "meet all requirements; change the label if it is a requirement",
          text::abbreviateText(assumption.name)));
    }
  }

  // Otherwise a controller could meet "the valve shall not be open" while "the valve is open".
  // Atoms that a list of outputs separates stay independent.
  void equateActionsWithStatements() {
    const base::HashSet<std::string> atoms(result_.atoms.begin(), result_.atoms.end());
    base::HashSet<std::string> notedActions;
    for (std::size_t index = 0; index < file_.requirements.size(); ++index) {
      if (base::setContains(file_.assumptions, index)) continue;
      logic::FormulaId& f = file_.requirements[index].formula;
      for (const std::string& action : english::listSignalNames(formulas_, f, budget_)) {
        const auto entry = file_.statementsByAction.find(action);
        if (entry == file_.statementsByAction.end() || !atoms.contains(entry->second) ||
            (file_.outputs && base::setContains(result_.inputs, entry->second)))
          continue;
        const logic::FormulaId equivalence = formulas_.make(
            logic::Op::Iff, {formulas_.makeAtom(action), formulas_.makeAtom(entry->second)});
        f = formulas_.make(logic::Op::And, {f, formulas_.make(logic::Op::Always, {equivalence})});
        if (!notedActions.insert(action).second) continue;
        result_.notes.push_back(std::format("'{}' and '{}' are checked as one proposition",
                                            text::abbreviateText(action),
                                            text::abbreviateText(entry->second)));
        std::erase(result_.twins, std::pair(action, entry->second));
        std::erase(result_.twins, std::pair(entry->second, action));
      }
    }
  }

  void noteLongDuration(const logic::Requirement& requirement) {
    std::uint32_t stepCount = 0;
    logic::FormulaMap visited;
    logic::rewriteBottomUp(
        formulas_, requirement.formula, visited, budget_, [](logic::FormulaId) { return true; },
        [&](logic::FormulaId f, const std::vector<logic::FormulaId>& /*operands*/) {
          if (!formulas_.hasOwnBounds(f)) return f;
          const logic::StepBounds bounds = formulas_.getBounds(f);
          stepCount = std::max(
              stepCount, bounds.last == logic::StepBounds::kInfinite ? bounds.first : bounds.last);
          return f;
        });
    if (stepCount <= kMaxExampleStepCount) return;
    result_.notes.push_back(
        std::format("{} has a duration of {} steps at the period {}, so the check may time out; "
                    "check requirements with short and long durations in separate files",
                    text::abbreviateText(requirement.name), stepCount, result_.period));
  }

  void convertDurations() {
    const std::int64_t step = logic::computeTimeStep(
        formulas_, conjoinRequirements(formulas_, file_.requirements), budget_);
    if (step == 0) return;
    const std::int64_t period = file_.period > 0 ? file_.period : step;
    result_.period = logic::formatTimeSpan(period);
    for (logic::Requirement& requirement : file_.requirements) {
      try {
        for (logic::FormulaId* f : {&requirement.formula, &requirement.trigger})
          *f = logic::convertTimeBounds(formulas_, *f, period, budget_);
      } catch (const text::InputError& error) {
        throw text::InputError(error.what(), text::SourceLocation{requirement.line, 0});
      }
      noteLongDuration(requirement);
    }
  }

  [[nodiscard]] std::vector<std::string> listInexactNames() const {
    std::vector<std::string> names = file_.definedSignals;
    for (const logic::AtomId atom : file_.uninterpretedAtoms)
      names.emplace_back(formulas_.getName(atom));
    base::makeSet(names);
    return names;
  }

  void collectConflicts(const std::function<std::optional<english::Indices>()>& findNext,
                        const std::function<CounterPlay(const english::Indices&)>& findPlay) {
    std::vector<RequirementConflict>& conflicts = result_.conflicts;
    for (bool isFound = true; isFound;) {
      isFound = false;
      tryAddEvidence(conflicts.empty() ? "minimal conflict" : "further conflicts", result_.notes,
                     [&] {
                       std::optional<english::Indices> conflict = findNext();
                       result_.hasMoreConflicts = conflict && conflicts.size() == maxConflictCount_;
                       if (!conflict || result_.hasMoreConflicts) return;
                       conflicts.push_back({std::move(*conflict)});
                       isFound = true;
                     });
      if (!isFound || !findPlay) continue;
      tryAddEvidence("play", result_.notes,
                     [&] { conflicts.back().play = findPlay(conflicts.back().requirements); });
    }
    result_.hasFindings = !conflicts.empty();
    if (!conflicts.empty()) result_.findings.conflict = conflicts[0].requirements;
  }

  bool isUnrealizable() {
    RealizabilityChecker checker(file_, formulas_, result_.inputs, listInexactNames(), budget_);
    if (checker.hasConflict()) {
      collectConflicts(
          [&] {
            const bool hasConflict = result_.conflicts.empty() || checker.hasConflict();
            return hasConflict ? std::optional(checker.extractConflict()) : std::nullopt;
          },
          [&](const english::Indices& conflict) { return checker.findPlay(conflict); });
      return true;
    }
    if (const std::optional<std::size_t> omitted = checker.findOmitted()) {
      stopInconclusive(std::format(
          "no conflict was found, but {} compares an input with an output, or is not linear",
          text::abbreviateText(file_.requirements[*omitted].name)));
    }
    return false;
  }

  logic::Trace findFeasibleTrace(std::vector<logic::FormulaId> conjuncts) {
    conjuncts.push_back(conjoinRequirements(formulas_, file_.requirements));
    while (true) {
      conjuncts.push_back(theory_.buildInvariant());
      std::optional<logic::Trace> trace = sat::findSatisfyingTrace(formulas_, conjuncts, budget_);
      if (!trace || !logic::evaluateOnTrace(formulas_, formulas_.make(logic::Op::And, conjuncts),
                                            *trace, budget_))
        throw std::logic_error("the example run does not satisfy the requirements");
      std::vector<std::vector<logic::AtomId>> steps;
      steps.reserve(trace->segments.size());
      for (const logic::Trace::Segment& segment : trace->segments) steps.push_back(segment.atoms);
      if (!theory_.refine(steps)) return std::move(*trace);
    }
  }

  void addExample(std::vector<logic::FormulaId> triggers) {
    const logic::Trace trace = findFeasibleTrace(std::move(triggers));
    ExampleRun example;
    std::vector<std::vector<logic::AtomId>> steps;
    for (std::size_t index = 0; index < trace.segments.size(); ++index) {
      const auto& [atoms, length] = trace.segments[index];
      if (std::ssize(steps) + length > kMaxExampleStepCount)
        throw base::EvidenceTooLarge(
            std::format("it has more than {} steps", kMaxExampleStepCount));
      if (trace.loopStart == index) example.loopStart = steps.size();
      steps.insert(steps.end(), static_cast<std::size_t>(length), atoms);
      example.steps.resize(steps.size(), automata::listAtomNames(formulas_, atoms));
    }
    if (!formulas_.getComparisonAtoms().empty()) example.values = theory_.findValues(steps);
    result_.example = std::move(example);
  }

  english::RequirementFile file_;
  logic::FormulaManager& formulas_;
  std::size_t maxConflictCount_;
  EnglishResult& result_;
  base::Budget& budget_;
  logic::ComparisonTheory theory_;
};

void describeFile(const english::RequirementFile& file, logic::FormulaManager& formulas,
                  EnglishResult& result, base::Budget& budget) {
  result.requirements = describeRequirements(formulas, file.requirements);
  result.ltl = logic::printFormula(formulas, conjoinRequirements(formulas, file.requirements));
  result.atoms = automata::listAtomNames(formulas);
  result.assumptions = file.assumptions;
  result.notes = file.notes;
  result.meanings = file.meanings;
  std::vector<std::string> names;
  for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(formulas.getAtomCount())) {
    if (formulas.findComparison(atom) != nullptr ||
        base::setContains(file.uninterpretedAtoms, atom))
      continue;
    names.emplace_back(formulas.getName(atom));
  }
  for (logic::SignalDeclaration& signal : logic::inferSignalTypes(formulas))
    names.push_back(std::move(signal.name));
  for (const auto& [first, second] : english::findSimilarAtoms(names))
    result.twins.emplace_back(names[first], names[second]);
  for (std::size_t i = 0; i < file.requirements.size(); ++i) {
    budget.poll();
    if (!result.meanings[i].empty()) continue;
    const logic::FormulaId f = file.requirements[i].formula;
    result.meanings[i] = english::readBackFormula(formulas, f);
    if (formulas.getOp(f) == logic::Op::Implies &&
        formulas.getTraits(formulas.getFirstOperand(f)).isPropositional)
      result.firstStepOnly.push_back(i);
  }
}

EnglishResult runEnglish(const EnglishRequest& request) {
  EnglishResult result;
  static_cast<Outcome&>(result) = runGuarded([&] {
    base::Budget budget(request.limits);
    logic::FormulaManager formulas;
    english::RequirementFile file = english::readRequirementFile(request.text, formulas, budget);
    describeFile(file, formulas, result, budget);
    if (!request.wantsCheck) return Verdict::Done;
    if (request.inputs) {
      file.inputs = request.inputs;
      file.outputs.reset();
      file.mayHaveUnusedNames = false;
    }
    return EnglishCheck(std::move(file), formulas, request.maxConflictCount, result, budget).run();
  });
  return result;
}

ExplainResult runExplain(const std::string& formula, const Limits& limits, Syntax syntax) {
  ExplainResult result;
  static_cast<Outcome&>(result) = runGuarded([&] {
    base::Budget budget(limits);
    logic::FormulaManager formulas;
    const logic::FormulaId parsed =
        logic::parseFormula(formula, formulas, budget,
                            {.logic = logic::Logic::Linear, .syntax = syntax})
            .formula;
    result.sentences =
        english::explainFormula(formulas, logic::expandBounds(formulas, parsed, budget), budget);
    return Verdict::Done;
  });
  return result;
}

}  // namespace
}  // namespace detail::api

EnglishResult english(const EnglishRequest& request) {
  return detail::api::runEnglish(request);
}

ExplainResult explain(const std::string& formula, const Limits& limits, Syntax syntax) {
  return detail::api::runExplain(formula, limits, syntax);
}

}  // namespace tactus
