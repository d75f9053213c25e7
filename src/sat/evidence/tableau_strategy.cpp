#include "sat/evidence/tableau_strategy.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "logic/normal_form.hpp"
#include "logic/substitution.hpp"

namespace tactus::detail::sat {
namespace {

enum class AtomSet : std::uint32_t {};
constexpr AtomSet kAllAtoms{~std::uint32_t{0}};

struct Factor {
  PositionId position;
  AtomSet atoms;  // a subsuming position may mention other atoms too

  auto operator<=>(const Factor&) const = default;
};

class TableauStrategy final : public WinningStrategy {
 public:
  TableauStrategy(OnTheFlySolver& solver, base::Budget& budget)
      : root_(solver.getRoot()),
        tableau_(solver.getTableau()),
        positions_(solver.getPositions()),
        obligations_(tableau_.getObligations()),
        formulas_(obligations_.getFormulas()),
        budget_(budget) {}

  StrategyNode findRoot() override {
    const Factor first{positions_.findWinningPosition(root_).value_or(PositionId{}), kAllAtoms};
    return nodes_.intern(std::span(&first, 1));
  }

  StrategyStep enterNode(StrategyNode node) override {
    node_ = node;
    StrategyStep step;
    std::map<StrategyKey, std::vector<logic::FormulaId>> goalFormulas;
    for (const Factor factor : nodes_[node]) {
      const State& state = tableau_[getMove(factor).state];
      for (const logic::FormulaId f : state.label) {
        if (formulas_.getOp(f) == logic::Op::Atom &&
            containsAtom(factor.atoms, formulas_.getAtom(f)))
          step.atoms.push_back(formulas_.getAtom(f));
      }
      for (const auto [strategy, obligation] : state.nextObligations) {
        if (strategy.quantifier != kAllPaths)
          goalFormulas[strategy].push_back(obligations_[obligation].formula);
      }
    }
    goalKeys_.clear();
    for (auto& [strategy, conjuncts] : goalFormulas) {
      const Quantifier quantifier = obligations_[strategy.quantifier];
      goalKeys_.push_back(strategy);
      step.goals.push_back({quantifier.isDual, quantifier.coalition,
                            logic::makeJunction(formulas_, logic::Op::And, std::move(conjuncts))});
    }
    return step;
  }

  StrategyEdge findEdge(std::span<const std::size_t> goals) override {
    std::vector<Branch> branches = listBranches(goals);
    // The compatible sets may contain further goals, unless two would determine the same atom.
    const bool keepsWholeSets = branches.size() == 1 || haveDisjointAtoms(branches);
    std::vector<Factor> factors;
    for (Branch& branch : branches) {
      if (!keepsWholeSets) branch.set.compatibleSet.obligations = branch.set.requested;
      const AtomSet atoms = branches.size() == 1 ? kAllAtoms : computeAtoms(branch);
      if (atoms == kAllAtoms || !atomSets_[atoms].empty())
        factors.push_back({branch.target, atoms});
    }
    base::makeSet(factors);
    // Without obligations any successor is correct.
    return {factors.empty() ? node_ : nodes_.intern(factors), listServedGoals(branches)};
  }

 private:
  // Maps the compatible sets of a tableau state to the indices of its successors.
  struct SuccessorLookup {
    CompatibleSetEnumerator enumerator;
    base::HashMap<std::pair<PrestateId, ObligationSet>, std::size_t> successorIndices;
  };
  // One successor of a factor of the current node.
  struct Branch {
    Factor source;
    PositionId target;
    CoveringSet set;
  };

  [[nodiscard]] const Move& getMove(Factor factor) const {
    return positions_[factor.position].moves.front();
  }

  [[nodiscard]] bool containsAtom(AtomSet atoms, logic::AtomId atom) const {
    return atoms == kAllAtoms || base::setContains(atomSets_[atoms], atom);
  }

  // The result is sorted by source.
  std::vector<Branch> listBranches(std::span<const std::size_t> goals) {
    std::vector<StrategyKey> enforced;
    enforced.reserve(goals.size());
    for (const std::size_t goal : goals) enforced.push_back(goalKeys_[goal]);
    std::vector<Branch> branches;
    for (const Factor factor : nodes_[node_]) {
      const Move& move = getMove(factor);
      SuccessorLookup& lookup = getSuccessorLookup(move.state);
      for (CoveringSet& set : lookup.enumerator.findCoveringSets(enforced)) {
        const auto [prestate, traced] = tableau_.internSuccessor(move.state, set.compatibleSet);
        const std::size_t index = lookup.successorIndices.at({prestate, traced});
        branches.push_back({factor, move.edges[index].target, std::move(set)});
      }
    }
    return branches;
  }

  bool haveDisjointAtoms(std::span<const Branch> branches) {
    std::vector<logic::AtomId> atoms;
    for (const Branch& branch : branches) base::append(atoms, atomSets_[computeAtoms(branch)]);
    std::ranges::sort(atoms);
    return std::ranges::adjacent_find(atoms) == atoms.end();
  }

  // A goal is served if `branches` have all its obligations, and continue their traces.
  [[nodiscard]] std::vector<std::size_t> listServedGoals(std::span<const Branch> branches) const {
    std::vector<StrategyKey> unserved;
    for (const Factor factor : nodes_[node_]) {
      std::vector<ObligationId> present;
      std::vector<ObligationId> continued;
      for (const Branch& branch : std::ranges::equal_range(branches, factor, {}, &Branch::source)) {
        const auto& [obligations, inherited] = branch.set.compatibleSet;
        base::append(present, obligations);
        std::ranges::set_intersection(obligations, inherited, std::back_inserter(continued));
      }
      base::makeSet(present);
      base::makeSet(continued);
      for (const auto [strategy, obligation] : tableau_[getMove(factor).state].nextObligations) {
        const bool hasTrace = strategy.isFromPrestate() &&
                              !formulas_.getTraits(obligations_[obligation].formula).isStateFormula;
        if (!base::setContains(hasTrace ? continued : present, obligation))
          unserved.push_back(strategy);
      }
    }
    base::makeSet(unserved);
    std::vector<std::size_t> served;
    for (std::size_t goal = 0; goal < goalKeys_.size(); ++goal) {
      if (!base::setContains(unserved, goalKeys_[goal])) served.push_back(goal);
    }
    return served;
  }

  SuccessorLookup& getSuccessorLookup(StateId state) {
    std::unique_ptr<SuccessorLookup>& lookup = successorLookups_[state];
    if (lookup) return *lookup;
    lookup =
        std::make_unique<SuccessorLookup>(SuccessorLookup{tableau_.createEnumerator(state), {}});
    for (const auto& [prestate, traced] : tableau_[state].successors) {
      lookup->successorIndices.emplace(std::pair(prestate, traced),
                                       lookup->successorIndices.size());
    }
    return *lookup;
  }

  // The atoms of the source of `branch` that occur in its obligations.
  AtomSet computeAtoms(const Branch& branch) {
    const AtomSet atoms = branch.source.atoms;
    const ObligationSet obligations = tableau_.internSet(branch.set.compatibleSet.obligations);
    const auto [entry, isNew] = restrictions_.try_emplace(std::pair(atoms, obligations));
    if (!isNew) return entry->second;
    std::vector<logic::FormulaId> literals;
    for (const ObligationId obligation : tableau_[obligations]) {
      base::append(
          literals,
          logic::collectLiterals(formulas_, obligations_[obligation].formula, budget_).literals);
    }
    std::vector<logic::AtomId> kept = logic::collectAtoms(formulas_, literals);
    std::erase_if(kept, [&](logic::AtomId atom) { return !containsAtom(atoms, atom); });
    return entry->second = atomSets_.intern(kept);
  }

  PrestateId root_;
  Tableau& tableau_;
  const Positions& positions_;
  Obligations& obligations_;
  logic::FormulaManager& formulas_;
  base::Budget& budget_;
  base::SequenceTable<StrategyNode, Factor> nodes_;
  StrategyNode node_ = {};
  std::vector<StrategyKey> goalKeys_;  // of `node_`, sorted
  base::SequenceTable<AtomSet, logic::AtomId> atomSets_;
  base::HashMap<StateId, std::unique_ptr<SuccessorLookup>> successorLookups_;
  base::HashMap<std::pair<AtomSet, ObligationSet>, AtomSet> restrictions_;
};

}  // namespace

std::unique_ptr<WinningStrategy> createTableauStrategy(OnTheFlySolver& solver,
                                                       base::Budget& budget) {
  return std::make_unique<TableauStrategy>(solver, budget);
}

}  // namespace tactus::detail::sat
