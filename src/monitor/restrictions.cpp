#include "monitor/restrictions.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "base/evidence_too_large.hpp"
#include "base/minimal_subset.hpp"
#include "logic/substitution.hpp"
#include "monitor/progression.hpp"

namespace tactus::detail::monitor {
namespace {

constexpr std::size_t kMaxSatQueries = 400;
constexpr std::size_t kMaxEnumeratedAtoms = 12;

using IndexSet = std::vector<std::size_t>;

// A successor state, with the steps that would activate it.
struct Successor {
  std::size_t requirement;
  logic::FormulaId activeState;
  bdd::Bdd steps;
};

// Tries each valuation of the atoms of `activeState`. Each disjunct of a residual is a successor.
void progressOverAllSteps(logic::FormulaId activeState,
                          std::map<logic::FormulaId, bdd::Bdd>& stepsByTarget,
                          logic::FormulaManager& formulas, automata::BddDictionary& alphabet,
                          base::Budget& budget) {
  const std::vector<logic::AtomId> atoms =
      logic::collectAtoms(formulas, logic::collectLiterals(formulas, activeState, budget).literals);
  if (atoms.size() > kMaxEnumeratedAtoms) {
    throw base::EvidenceTooLarge("a requirement with past operators or bounds has more than " +
                                 std::to_string(kMaxEnumeratedAtoms) + " atoms");
  }
  std::vector<std::size_t> slots(formulas.getAtomCount());
  std::vector<bdd::Bdd> variables;
  for (const logic::AtomId atom : atoms) {
    slots[base::toIndex(atom)] = variables.size();
    const logic::FormulaId f = formulas.makeAtom(formulas.getName(atom));
    alphabet.registerFormula(f);
    variables.push_back(alphabet.getBdd(f));
  }
  for (std::size_t valuation = 0; valuation >> atoms.size() == 0; ++valuation) {
    StepBlock block(atoms.size());
    bdd::Bdd step(true);
    for (std::size_t slot = 0; slot < atoms.size(); ++slot) {
      const std::size_t bit = (valuation >> slot) & 1U;
      block.getCurrentWords()[slot] = bit;
      step &= bit == 0 ? ~variables[slot] : variables[slot];
    }
    block.finishStep();
    const logic::FormulaId residual =
        progressFormula(formulas, activeState, {&block, slots, 0, 1}, budget);
    for (const logic::FormulaId target :
         logic::getJunctionOperands(formulas, logic::Op::Or, residual))
      stepsByTarget[target] |= step;
  }
  stepsByTarget.erase(logic::kFalse);
}

std::vector<Successor> computeSuccessors(const ActiveStates& activeStates,
                                         logic::FormulaManager& formulas,
                                         automata::BddDictionary& alphabet, base::Budget& budget) {
  automata::Expansion expand(formulas, alphabet, budget);
  std::vector<Successor> successors;
  for (std::size_t requirement = 0; requirement < activeStates.size(); ++requirement) {
    std::map<logic::FormulaId, bdd::Bdd> stepsByTarget;
    for (const logic::FormulaId activeState : activeStates[requirement]) {
      if (formulas.getTraits(activeState).isExtended()) {
        progressOverAllSteps(activeState, stepsByTarget, formulas, alphabet, budget);
        continue;
      }
      alphabet.registerFormula(activeState);
      for (automata::Term<bdd::Bdd>& term :
           expand(activeState).value_or(automata::Expansion<automata::BddDictionary>::Terms())) {
        stepsByTarget[logic::makeJunction(formulas, logic::Op::And, std::move(term.next))] |=
            term.guard.exists(alphabet.getPromiseCube());
      }
    }
    for (const auto& [activeState, steps] : stepsByTarget)
      successors.push_back({requirement, activeState, steps});
  }
  return successors;
}

// Enumerates the minimal sets of successors that no suffix falsifies, by Reiter's hitting-set tree.
class ConflictSearch {
 public:
  ConflictSearch(std::vector<Successor> successors, PrefixClassifier& classifier)
      : successors_(std::move(successors)), classifier_(classifier) {}

  Restrictions run() {
    IndexSet avoidable;
    for (std::size_t i = 0; i < successors_.size(); ++i) {
      if (successors_[i].steps.isTrue()) {
        unconditionalStates_.push_back(successors_[i].activeState);
      } else if (classifier_.hasSatisfyingSuffix({successors_[i].activeState})) {
        avoidable.push_back(i);
      } else {
        recordConflict({i});
      }
    }
    std::vector<IndexSet> worklist{std::move(avoidable)};
    while (!worklist.empty() && queryCount_ < kMaxSatQueries) {
      const IndexSet remaining = std::move(worklist.back());
      worklist.pop_back();
      for (const std::size_t avoided : findConflict(remaining))
        std::erase(worklist.emplace_back(remaining), avoided);
    }
    Restrictions result{.list = {}, .isComplete = worklist.empty()};
    for (const auto& [requirements, steps] : forbidden_) {
      bdd::Bdd forbiddenAlone;
      for (const std::size_t requirement : requirements) {
        const auto alone = forbidden_.find({requirement});
        if (requirements.size() > 1 && alone != forbidden_.end()) forbiddenAlone |= alone->second;
      }
      if (!steps.implies(forbiddenAlone))
        result.list.push_back({steps, requirements, forbiddenAlone});
    }
    return result;
  }

 private:
  IndexSet findConflict(const IndexSet& indices) {
    for (const IndexSet& known : conflicts_) {
      if (base::isSubset(known, indices)) return known;
    }
    const auto isConflict = [&](const IndexSet& subset) {
      ++queryCount_;
      std::vector<logic::FormulaId> activeStates = unconditionalStates_;
      for (const std::size_t i : subset) activeStates.push_back(successors_[i].activeState);
      return !classifier_.hasSatisfyingSuffix(std::move(activeStates));
    };
    if (!isConflict(indices)) return {};
    recordConflict(conflicts_.emplace_back(base::findMinimalSubset(indices, isConflict)));
    return conflicts_.back();
  }

  void recordConflict(const IndexSet& conflict) {
    bdd::Bdd steps(true);
    IndexSet requirements;
    for (const std::size_t i : conflict) {
      steps &= successors_[i].steps;
      requirements.push_back(successors_[i].requirement);
    }
    base::makeSet(requirements);
    if (!steps.isFalse()) forbidden_[requirements] |= steps;
  }

  std::vector<Successor> successors_;
  PrefixClassifier& classifier_;
  std::vector<logic::FormulaId> unconditionalStates_;
  std::vector<IndexSet> conflicts_;
  std::map<IndexSet, bdd::Bdd> forbidden_;
  std::size_t queryCount_ = 0;
};

}  // namespace

Restrictions computeRestrictions(const ActiveStates& activeStates, logic::FormulaManager& formulas,
                                 automata::BddDictionary& alphabet, PrefixClassifier& classifier,
                                 base::Budget& budget) {
  return ConflictSearch(computeSuccessors(activeStates, formulas, alphabet, budget), classifier)
      .run();
}

}  // namespace tactus::detail::monitor
