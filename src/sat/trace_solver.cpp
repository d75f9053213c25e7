#include "sat/trace_solver.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "logic/formula_builder.hpp"
#include "logic/formula_copy.hpp"
#include "logic/lowering/bounds.hpp"
#include "logic/lowering/finite_traces.hpp"
#include "logic/lowering/past_latches.hpp"
#include "sat/evidence/model_extraction.hpp"
#include "sat/window_abstraction.hpp"

namespace tactus::detail::sat {
namespace {

constexpr std::string_view kLastStepAtom = "\nlast";
// Each round of approximation multiplies the bounds that stay exact by this.
constexpr std::uint32_t kRoundFactor = 4;

}  // namespace

TraceSolver::TraceSolver(const logic::FormulaManager& source,
                         std::span<const logic::FormulaId> conjuncts, bool isFinite,
                         base::Budget& budget, SolverConfig config)
    : budget_(budget),
      config_(std::move(config)),
      isFinite_(isFinite),
      formulas_(logic::copyAtoms(source)),
      sourceAtomCount_(source.getAtomCount()) {
  logic::FormulaMap copies;
  std::vector<logic::FormulaId> operands;
  for (const logic::FormulaId conjunct : conjuncts)
    operands.push_back(logic::copyFormula(source, conjunct, formulas_, copies, budget));
  formula_ = logic::makeJunction(formulas_, logic::Op::And, std::move(operands));
}

std::optional<bool> TraceSolver::solve() {
  const std::uint32_t maxBound = logic::computeMaxBound(formulas_, formula_, budget_);
  if (config_.engine.empty() && maxBound > kRoundFactor * options_.getValue("bounds.exact")) {
    if (!isFinite_ && tryPulses()) return true;
    if (const std::optional<bool> verdict = solveByApproximation(maxBound)) return verdict;
  }
  return solveByExpansion(formula_);
}

std::optional<bool> TraceSolver::solveByExpansion(logic::FormulaId f) {
  f = logic::toExtendedNormalForm(formulas_, f, isFinite_, budget_);
  if (formulas_.getTraits(f).hasBounds) {
    f = logic::toExtendedNormalForm(formulas_, logic::expandBounds(formulas_, f, budget_),
                                    isFinite_, budget_);
  }
  if (isFinite_)
    f = logic::lowerFiniteTraces(formulas_, f, formulas_.makeAtom(kLastStepAtom), budget_);
  f = logic::replacePastByLatches(formulas_, f, budget_);
  return portfolio_.emplace(formulas_, budget_, config_).solve(f);
}

// A monitor's residual often asks only for one response, at the start of some window.
bool TraceSolver::tryPulses() {
  std::vector<std::int64_t> delays{0};
  std::vector<logic::AtomId> atoms;
  logic::FormulaMap visited;
  logic::rewriteBottomUp(
      formulas_, formula_, visited, budget_, [](logic::FormulaId) { return true; },
      [&](logic::FormulaId f, const std::vector<logic::FormulaId>& /*operands*/) {
        if (formulas_.getOp(f) == logic::Op::Atom) atoms.push_back(formulas_.getAtom(f));
        if (formulas_.hasOwnBounds(f)) delays.push_back(formulas_.getBounds(f).first);
        return f;
      });
  base::makeSet(delays);
  const std::size_t pulseCount =
      std::min<std::size_t>(delays.size() * atoms.size(), options_.getValue("bounds.max-pulses"));
  for (std::size_t index = 0; index < pulseCount; ++index) {
    logic::Trace candidate{{{{atoms[index % atoms.size()]}}, {}}};
    if (const std::int64_t delay = delays[index / atoms.size()]; delay > 0)
      candidate.segments.insert(candidate.segments.begin(), logic::Trace::Segment{{}, delay});
    candidate.loopStart = candidate.segments.size() - 1;
    if (acceptCandidate(std::move(candidate))) return true;
  }
  return false;
}

std::optional<bool> TraceSolver::solveByApproximation(std::uint32_t maxBound) {
  const logic::FormulaId windows = logic::toExtendedNormalForm(
      formulas_, logic::reduceToWindows(formulas_, formula_, budget_), isFinite_, budget_);
  auto exactBound = static_cast<std::uint32_t>(options_.getValue("bounds.exact"));
  WindowAbstraction abstraction(formulas_, windows, isFinite_, exactBound, budget_);
  if (const std::optional<bool> verdict = solveWithPhases(abstraction)) return verdict;
  for (std::size_t round = 0;
       round < options_.getValue("bounds.rounds") && exactBound < maxBound / kRoundFactor;
       ++round, exactBound *= kRoundFactor) {
    abstraction.refinePhases(options_.getValue("bounds.max-phases"), exactBound);
    if (const std::optional<bool> verdict = solveWithPhases(abstraction)) return verdict;
    const std::uint32_t factor = maxBound / exactBound;
    if (solveByExpansion(scaleWindows(formulas_, windows, factor, budget_)) != true) continue;
    logic::Trace candidate = readTrace();
    for (logic::Trace::Segment& segment : candidate.segments) segment.length = factor;
    if (acceptCandidate(std::move(candidate))) return true;
  }
  return std::nullopt;
}

std::optional<bool> TraceSolver::solveWithPhases(WindowAbstraction& abstraction) {
  using enum WindowAbstraction::Direction;
  const std::vector<logic::FormulaId> variants = abstraction.listAnchoredFormulas();
  for (const logic::FormulaId anchored : variants) {
    if (solveByExpansion(abstraction.approximateFormula(anchored, Under)) == true) {
      logic::Trace candidate = readTrace();
      abstraction.stretchPhases(candidate);
      if (acceptCandidate(std::move(candidate))) return true;
    }
    if (solveByExpansion(abstraction.approximateFormula(anchored, Over)) == false) return false;
  }
  return std::nullopt;
}

bool TraceSolver::acceptCandidate(logic::Trace candidate) {
  if (!logic::evaluateOnTrace(formulas_, formula_, candidate, budget_)) return false;
  trace_ = std::move(candidate);
  return true;
}

logic::Trace TraceSolver::readTrace() {
  if (!portfolio_) throw std::logic_error("readTrace: no reduction has been solved");
  PeriodicRun run = extractLasso(*portfolio_, budget_);
  const logic::AtomId last = formulas_.getAtom(formulas_.makeAtom(kLastStepAtom));
  logic::Trace trace;
  for (std::vector<logic::AtomId>& atoms : run.steps) {
    trace.segments.push_back({std::move(atoms)});
    if (isFinite_ && base::setContains(trace.segments.back().atoms, last)) return trace;
  }
  trace.loopStart = run.loopStart;
  return trace;
}

logic::Trace TraceSolver::extractTrace() {
  logic::Trace trace = trace_ ? *trace_ : readTrace();
  for (logic::Trace::Segment& segment : trace.segments) {
    std::erase_if(segment.atoms,
                  [&](logic::AtomId atom) { return base::toIndex(atom) >= sourceAtomCount_; });
  }
  return trace;
}

}  // namespace tactus::detail::sat
