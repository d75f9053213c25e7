#include "automata/co_buchi_automaton.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "automata/expansion.hpp"

namespace tactus::detail::automata {
namespace {

// A guard is a set of conjuncts. Emptiness and inclusion are syntactic, so some edges are
// redundant.
struct ConjunctGuards {
  using Guard = std::vector<logic::FormulaId>;

  [[nodiscard]] std::optional<Guard> makeLetterGuard(logic::FormulaId letter) const {
    if (letter == logic::kFalse) return std::nullopt;
    Guard guard;
    if (letter != logic::kTrue)
      base::append(guard, logic::getJunctionOperands(formulas, logic::Op::And, letter));
    base::makeSet(guard);
    return guard;
  }
  static Guard makeTrueGuard() { return {}; }
  [[nodiscard]] std::optional<Guard> intersect(const Guard& a, const Guard& b) const {
    const auto contradictsA = [&](logic::FormulaId f) { return base::setContains(a, negate(f)); };
    if (std::ranges::any_of(b, contradictsA)) return std::nullopt;
    return base::uniteSets(a, b);
  }
  void unite(Guard& guard, const Guard& more) const {
    Guard common;
    std::ranges::set_intersection(guard, more, std::back_inserter(common));
    const auto conjoinRest = [&](const Guard& conjuncts) {
      Guard rest;
      std::ranges::set_difference(conjuncts, common, std::back_inserter(rest));
      return logic::makeJunction(formulas, logic::Op::And, std::move(rest));
    };
    const logic::FormulaId either =
        logic::makeJunction(formulas, logic::Op::Or, {conjoinRest(guard), conjoinRest(more)});
    guard = either == logic::kTrue ? common : base::uniteSets(common, {either});
  }
  // Leaves `guard` whole unless nothing remains, since small guards let latches be shared.
  static bool subtract(Guard& guard, const Guard& less) { return !base::isSubset(less, guard); }
  static void addPromise(Term<Guard>& term, logic::FormulaId eventuality) {
    term.promises = {eventuality};
  }

  logic::FormulaManager& formulas;
  logic::Negator& negate;
};

}  // namespace

bool CoBuchiAutomaton::explore(logic::FormulaId initial, std::size_t maxSteps) {
  ConjunctGuards guards{formulas_, negate_};
  Expansion expand(formulas_, guards, budget_, maxSteps);
  base::HashMap<logic::FormulaId, std::vector<Edge>> found;
  for (std::vector worklist{initial}; !worklist.empty();) {
    const logic::FormulaId state = worklist.back();
    worklist.pop_back();
    if (edges_.contains(state) || found.contains(state)) continue;
    auto terms = expand(state);
    if (!terms) {
      stepCount_ += expand.getStepCount();
      return false;
    }
    std::vector<Edge>& edges = found[state];
    for (auto& term : *terms) {
      const logic::FormulaId target =
          logic::makeJunction(formulas_, logic::Op::And, std::move(term.next));
      if (target == logic::kFalse) continue;
      edges.push_back({logic::makeJunction(formulas_, logic::Op::And, std::move(term.guard)),
                       target, !term.promises.empty()});
      worklist.push_back(target);
    }
  }
  stepCount_ += expand.getStepCount();
  for (auto& [state, edges] : found) edges_.emplace(state, std::move(edges));
  return true;
}

}  // namespace tactus::detail::automata
