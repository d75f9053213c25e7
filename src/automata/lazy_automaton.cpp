#include "automata/lazy_automaton.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

#include "automata/expansion.hpp"
#include "logic/normal_form.hpp"

namespace tactus::detail::automata {
namespace {

// Under a fixed valuation, every term is enabled. A guard is the set of true letters that its term
// requires.
struct ValuationGuards {
  using Guard = std::vector<logic::FormulaId>;

  [[nodiscard]] std::optional<Guard> makeLetterGuard(logic::FormulaId letter) const {
    return base::setContains(trueLetters, letter) ? std::optional(Guard{letter}) : std::nullopt;
  }
  static Guard makeTrueGuard() { return {}; }
  static std::optional<Guard> intersect(const Guard& a, const Guard& b) {
    return base::uniteSets(a, b);
  }
  static void unite(Guard& /*guard*/, const Guard& /*more*/) {}
  static bool subtract(Guard& /*guard*/, const Guard& /*less*/) { return false; }
  static void addPromise(Term<Guard>& term, logic::FormulaId eventuality) {
    term.promises = {eventuality};
  }

  std::span<const logic::FormulaId> trueLetters;
};

}  // namespace

LazyAutomaton::LazyAutomaton(logic::FormulaManager& formulas, base::Budget& budget)
    : formulas_(formulas), budget_(budget) {
  promises_.intern({});
}

std::span<const logic::FormulaId> LazyAutomaton::getLetters(logic::FormulaId state) {
  if (const auto cached = letters_.find(state); cached != letters_.end()) return cached->second;
  std::vector<logic::FormulaId> found;
  base::HashSet<logic::FormulaId> visited;
  for (std::vector<logic::FormulaId> worklist{state}; !worklist.empty();) {
    budget_.poll();
    const logic::FormulaId f = worklist.back();
    worklist.pop_back();
    if (!visited.insert(f).second) continue;
    if (formulas_.getTraits(f).isStateFormula) found.push_back(f);
    listCurrentOperands(formulas_, f, worklist);
  }
  base::makeSet(found);
  return letters_[state] = std::move(found);
}

std::optional<std::span<const LazyAutomaton::Edge>> LazyAutomaton::getEdges(
    logic::FormulaId state, std::span<const logic::FormulaId> trueLetters, std::size_t maxSteps) {
  const std::pair key(state, letterSets_.intern(trueLetters));
  if (const auto cached = edges_.find(key); cached != edges_.end()) return cached->second;
  ValuationGuards guards{trueLetters};
  Expansion expand(formulas_, guards, budget_, maxSteps);
  auto terms = expand(state);
  stepCount_ += expand.getStepCount();
  if (!terms) return std::nullopt;
  std::vector<Edge> found;
  for (auto& term : *terms) {
    const logic::FormulaId target =
        logic::makeJunction(formulas_, logic::Op::And, std::move(term.next));
    if (target == logic::kFalse) continue;
    found.push_back({std::move(term.guard), target, promises_.intern(term.promises)});
  }
  return edges_[key] = std::move(found);
}

std::span<const LazyAutomaton::Edge> LazyAutomaton::getEdges(logic::FormulaId state,
                                                             const Valuation& isTrue) {
  const auto all = getLetters(state);
  std::vector<logic::FormulaId> trueLetters;
  std::ranges::copy_if(all, std::back_inserter(trueLetters), isTrue);
  return getEdges(state, trueLetters, std::numeric_limits<std::size_t>::max())
      .value_or(std::span<const Edge>());
}

}  // namespace tactus::detail::automata
