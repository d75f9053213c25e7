#include "sat/evidence/game_structure.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <utility>

#include "base/interning.hpp"

namespace tactus::detail::sat {
namespace {

enum class SequenceId : std::uint32_t {};
using Blocks = base::IdVector<models::ModelState, models::ModelState>;

// Splits blocks of states by their effectivities, and re-examines a state only when one of its
// outcomes has changed block.
class PartitionRefinement {
 public:
  PartitionRefinement(const GameStructure& structure, const logic::FormulaManager& formulas,
                      base::Budget& budget)
      : structure_(structure),
        formulas_(formulas),
        budget_(budget),
        predecessors_(structure.labels.size()) {
    base::SequenceTable<models::ModelState, logic::AtomId> labels;
    for (const models::ModelState state : structure.labels.getIds()) {
      blocks_.add(labels.intern(structure.labels[state]));
      ++sizes_.getOrGrow(blocks_[state]);
      changed_.push_back(state);
      for (const models::ModelState outcome : structure.effectivities[state].outcomes)
        predecessors_[outcome].push_back(state);
    }
  }

  Blocks computeBlocks() {
    while (!changed_.empty()) {
      std::map<models::ModelState, Groups> touched;
      base::SequenceTable<SequenceId, std::size_t> signatures;
      base::makeSet(changed_);
      for (const models::ModelState state : std::exchange(changed_, {})) {
        budget_.poll();
        touched[blocks_[state]][signatures.intern(computeSignature(state))].push_back(state);
      }
      for (const auto& [block, groups] : touched) splitBlock(block, groups);
    }
    return std::move(blocks_);
  }

 private:
  using Groups = std::map<SequenceId, std::vector<models::ModelState>>;

  std::vector<std::size_t> computeSignature(models::ModelState state) {
    const Effectivity& original = structure_.effectivities[state];
    std::vector<std::optional<models::ModelState>> targets;
    targets.reserve(original.outcomes.size());
    for (const models::ModelState outcome : original.outcomes)
      targets.emplace_back(blocks_[outcome]);
    const Effectivity quotient = mapOutcomes(original, targets, formulas_, budget_);
    std::vector<std::size_t> signature = encodeAbilities(quotient.abilities);
    for (const models::ModelState outcome : quotient.outcomes)
      signature.push_back(base::toIndex(outcome));
    return signature;
  }

  // The unexamined states keep the block id. If there are none, the largest group does.
  void splitBlock(models::ModelState block, const Groups& groups) {
    std::size_t examinedCount = 0;
    const std::vector<models::ModelState>* largest = &groups.begin()->second;
    for (const auto& [signature, states] : groups) {
      examinedCount += states.size();
      if (states.size() > largest->size()) largest = &states;
    }
    const auto* retained = examinedCount == sizes_[block] ? largest : nullptr;
    for (const auto& [signature, states] : groups) {
      if (&states == retained) continue;
      sizes_[block] -= states.size();
      const models::ModelState fresh = sizes_.add(states.size());
      for (const models::ModelState state : states) {
        blocks_[state] = fresh;
        base::append(changed_, predecessors_[state]);
      }
    }
  }

  const GameStructure& structure_;
  const logic::FormulaManager& formulas_;
  base::Budget& budget_;
  base::IdVector<models::ModelState, std::vector<models::ModelState>> predecessors_;
  Blocks blocks_;
  base::IdVector<models::ModelState, std::size_t> sizes_;
  std::vector<models::ModelState> changed_;
};

}  // namespace

Effectivity mapOutcomes(const Effectivity& effectivity,
                        const std::vector<std::optional<models::ModelState>>& targets,
                        const logic::FormulaManager& formulas, base::Budget& budget) {
  Effectivity result;
  for (const std::optional<models::ModelState> target : targets) {
    if (target) result.outcomes.push_back(*target);
  }
  base::makeSet(result.outcomes);
  if (result.outcomes.size() == 1) return result;
  std::vector<std::size_t> newIndices(targets.size(), OutcomeSet::npos);
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (const std::optional<models::ModelState> target = targets[i]) {
      newIndices[i] = static_cast<std::size_t>(std::ranges::lower_bound(result.outcomes, *target) -
                                               result.outcomes.begin());
    }
  }
  for (const auto& [goal, outcomes] : effectivity.abilities) {
    budget.poll();
    OutcomeSet mapped(result.outcomes.size());
    for (std::size_t i = outcomes.find_first(); i != OutcomeSet::npos; i = outcomes.find_next(i)) {
      if (newIndices[i] != OutcomeSet::npos) mapped.set(newIndices[i]);
    }
    result.abilities.push_back({goal, std::move(mapped)});
  }
  normalizeAbilities(result.abilities, formulas, budget);
  return result;
}

GameStructure computeQuotient(const GameStructure& structure, const logic::FormulaManager& formulas,
                              base::Budget& budget) {
  const Blocks blocks = PartitionRefinement(structure, formulas, budget).computeBlocks();
  // Blocks are numbered in breadth-first order.
  base::IdVector<models::ModelState, models::ModelState> representatives;
  base::HashMap<models::ModelState, models::ModelState> blockStates;
  const auto internBlock = [&](models::ModelState state) {
    const auto [entry, isNew] = blockStates.try_emplace(blocks[state]);
    if (isNew) entry->second = representatives.add(state);
    return entry->second;
  };
  GameStructure quotient;
  for (internBlock({}); quotient.labels.size() < representatives.size();) {
    budget.poll();
    const models::ModelState state =
        representatives[base::toId<models::ModelState>(quotient.labels.size())];
    const Effectivity& effectivity = structure.effectivities[state];
    std::vector<std::optional<models::ModelState>> targets;
    targets.reserve(effectivity.outcomes.size());
    for (const models::ModelState outcome : effectivity.outcomes)
      targets.emplace_back(internBlock(outcome));
    quotient.labels.add(structure.labels[state]);
    quotient.effectivities.add(mapOutcomes(effectivity, targets, formulas, budget));
  }
  return quotient;
}

std::vector<std::size_t> encodeAbilities(const std::vector<Ability>& abilities) {
  std::vector<std::size_t> words{abilities.size()};
  for (const auto& [goal, outcomes] : abilities) {
    words.insert(words.end(),
                 {goal.isDual ? 1U : 0U, base::toIndex(goal.coalition), outcomes.size()});
    boost::to_block_range(outcomes, std::back_inserter(words));
  }
  return words;
}

}  // namespace tactus::detail::sat
