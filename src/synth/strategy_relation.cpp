#include "synth/strategy_relation.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <deque>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/bottom_up.hpp"
#include "base/evidence_too_large.hpp"
#include "synth/strategy_ranks.hpp"

namespace tactus::detail::synth {
namespace {

constexpr std::size_t kMaxMemoryBits = 14;
// The search for universal vertices may take as many steps as the game, and this many more.
constexpr std::uint64_t kMinUniversalSteps = 1'000'000;

bdd::BddVariable getPrimedVariable(bdd::BddVariable variable) {
  return base::toId<bdd::BddVariable>(base::toIndex(variable) + 1);
}

bdd::ImageComputation buildImageComputation(bdd::Manager& manager,
                                            std::vector<StrategyLatch> latches) {
  std::ranges::sort(latches, {},
                    [&](const StrategyLatch& latch) { return manager.getLevel(latch.variable); });
  std::vector<bdd::ImageComputation::Factor> factors;
  for (const StrategyLatch& latch : latches) {
    const bdd::Bdd relation = ~manager.makeLiteral(getPrimedVariable(latch.variable)) ^ latch.next;
    factors.push_back({relation, relation.computeSupport()});
  }
  std::vector<bdd::BddVariable> quantified;
  for (std::size_t index = 0; index < manager.getVariableCount(); index += 2)
    quantified.push_back(base::toId<bdd::BddVariable>(index));
  return {manager, std::move(factors), std::move(quantified)};
}

bdd::BddAssignments listRenamings(bdd::Manager& manager,
                                  const std::vector<StrategyLatch>& latches) {
  bdd::BddAssignments renamings;
  for (const StrategyLatch& latch : latches)
    renamings.emplace_back(getPrimedVariable(latch.variable), manager.makeLiteral(latch.variable));
  return renamings;
}

class StrategyExplorer {
 public:
  StrategyExplorer(SynthesisGame& game, StrategyRelation& relation)
      : game_(game), relation_(relation), manager_(relation.manager) {
    createVariables();
    for (const auto& [variable, next] : game.getCircuit().nextValues) {
      const bdd::Bdd literal = game.getManager().makeLiteral(variable);
      relation.latches.push_back({variables_[base::toIndex(variable)], copyBdd(next),
                                  game.getCircuit().initialCube.implies(literal)});
    }
    for (const auto [atom, variable] : game.getInputs())
      relation.inputs.push_back({atom, variables_[base::toIndex(variable)]});
    for (const auto [atom, variable] : game.getOutputs())
      relation.outputs.push_back({atom, variables_[base::toIndex(variable)]});
    relation.finalSteps = copyBdd(finalSteps_);
  }

  void explore() {
    LatchImage image(manager_, relation_.latches);
    addLatchValues({}, relation_.buildInitialCube());
    for (; !queue_.empty(); queue_.pop_front()) {
      MemoryState& state = states_[queue_.front()];
      const bdd::Bdd frontier = std::exchange(state.frontier, {});
      for (const auto& [memory, guard] : state.transitions) {
        if (guard.intersects(frontier)) addLatchValues(memory, image(guard & frontier));
      }
    }
    encodeMemory();
  }

 private:
  struct MemoryState {
    bdd::Bdd moves;
    std::map<games::StrategyMemory, bdd::Bdd> transitions = {};  // the moves, by next memory
    bdd::Bdd reached = {};
    bdd::Bdd frontier = {};
  };

  // The bits of the memory come first, since they select among the moves.
  void createVariables() {
    const bdd::Manager& source = game_.getManager();
    bdd::Grouping pairs;
    for (std::size_t index = 0; index < 2 * (kMaxMemoryBits + source.getVariableCount()); ++index)
      pairs.push_back(base::toIndex(manager_.createVariable()) / 2);
    manager_.setGroupings({std::move(pairs)});
    for (const auto variable : base::makeIdRange<bdd::BddVariable>(source.getVariableCount())) {
      variables_.push_back(
          base::toId<bdd::BddVariable>(2 * (kMaxMemoryBits + source.getLevel(variable))));
    }
  }

  bdd::Bdd copyBdd(const bdd::Bdd& root) {
    base::HashMap<bdd::BddId, bdd::Bdd> originals{{root.getId(), root}};
    base::HashMap<bdd::BddId, bdd::Bdd> copies{{bdd::BddId::False, bdd::Bdd(false)},
                                               {bdd::BddId::True, bdd::Bdd(true)}};
    return base::computeBottomUp(
        root.getId(), copies, manager_.getBudget(),
        [&](bdd::BddId id, std::vector<bdd::BddId>& dependencies) {
          for (const bdd::Bdd& child : {originals.at(id).getLow(), originals.at(id).getHigh()})
            dependencies.push_back(originals.try_emplace(child.getId(), child).first->first);
        },
        [&](bdd::BddId id) {
          const bdd::Bdd& node = originals.at(id);
          return manager_.makeLiteral(variables_[base::toIndex(node.getTopVariable())])
              .ite(copies.at(node.getHigh().getId()), copies.at(node.getLow().getId()));
        });
  }

  // The outputs that force the lowest possible rank.
  bdd::Bdd computeMoves(const games::StrategyMemory& memory) {
    bdd::Bdd moves;
    bdd::Bdd lowerRanks;
    bdd::Bdd uncovered = game_.computeForcingLatches(game_.getSolution().wonByEven);
    const auto addRank = [&](const bdd::Bdd& rank) {
      const bdd::Bdd permitted =
          game_.isMoore() ? (lowerRanks |= rank).forAll(game_.getInputCube()) : rank;
      moves |= permitted & uncovered;
      uncovered -= permitted.exists(game_.getOutputCube());
      return uncovered.isFalse();
    };
    addRank(finalSteps_);
    visitRanks(game_, games::Player::Even, memory, uncovered, addRank);
    if (!uncovered.isFalse()) throw std::logic_error("the controller's strategy has no move");
    return moves;
  }

  // Splits the moves on each region that `computeStrategyStep` tests.
  MemoryState buildState(const games::StrategyMemory& memory) {
    const bdd::Bdd moves = computeMoves(memory);
    MemoryState state{copyBdd(moves)};
    for (std::vector worklist{moves - finalSteps_}; !worklist.empty();) {
      bdd::Bdd part = std::move(worklist.back());
      worklist.pop_back();
      if (part.isFalse()) continue;
      const auto contains = [&](const bdd::Bdd& region) {
        if (!part.intersects(region)) return false;
        worklist.push_back(part - region);
        part &= region;
        return true;
      };
      const games::StrategyMemory next =
          games::computeStrategyStep(game_.getSolution(), memory, contains, 1).memory;
      state.transitions[next] |= copyBdd(part);
    }
    return state;
  }

  void addLatchValues(const games::StrategyMemory& memory, const bdd::Bdd& values) {
    const auto [entry, isNew] = indices_.try_emplace(memory, states_.size());
    if (entry->second >> kMaxMemoryBits != 0) {
      throw base::EvidenceTooLarge("the strategy's memory has more than " +
                                   std::to_string(kMaxMemoryBits) + " bits");
    }
    if (isNew) states_.push_back(buildState(memory));
    MemoryState& state = states_[entry->second];
    const bdd::Bdd added = values - state.reached;
    if (added.isFalse()) return;
    if (state.frontier.isFalse()) queue_.push_back(entry->second);
    state.frontier |= added;
    state.reached |= added;
  }

  void encodeMemory() {
    std::vector<StrategyLatch> bits;
    for (std::size_t bit = 0; (states_.size() - 1) >> bit != 0; ++bit)
      bits.push_back({base::toId<bdd::BddVariable>(2 * bit), {}});
    for (std::size_t index = 0; index < states_.size(); ++index) {
      std::vector<bdd::BddLiteral> literals;
      literals.reserve(bits.size());
      for (std::size_t bit = 0; bit < bits.size(); ++bit)
        literals.push_back({bits[bit].variable, (index >> bit) % 2 != 0});
      const bdd::Bdd code = manager_.makeCube(std::move(literals));
      relation_.moves |= code & states_[index].reached & states_[index].moves;
      for (const auto& [memory, guard] : states_[index].transitions) {
        const auto target = indices_.find(memory);
        for (std::size_t bit = 0; bit < bits.size() && target != indices_.end(); ++bit) {
          if ((target->second >> bit) % 2 != 0) bits[bit].next |= code & guard;
        }
      }
    }
    base::append(relation_.latches, bits);
  }

  SynthesisGame& game_;
  StrategyRelation& relation_;
  bdd::Manager& manager_;
  // In the game's manager.
  bdd::Bdd finalSteps_ = game_.computeUniversalVertices(game_.getStepCount() + kMinUniversalSteps);
  std::vector<bdd::BddVariable> variables_;  // by variable of the game
  std::map<games::StrategyMemory, std::size_t> indices_;
  std::deque<MemoryState> states_;
  std::deque<std::size_t> queue_;  // the states with a frontier
};

}  // namespace

LatchImage::LatchImage(bdd::Manager& manager, const std::vector<StrategyLatch>& latches)
    : image_(buildImageComputation(manager, latches)),
      renaming_(manager, listRenamings(manager, latches)) {}

StrategyRelation::StrategyRelation(SynthesisGame& game, base::Budget& budget)
    : manager(budget), reordering(std::in_place, manager) {
  StrategyExplorer(game, *this).explore();
}

bdd::Bdd StrategyRelation::buildInitialCube() {
  std::vector<bdd::BddLiteral> literals;
  literals.reserve(latches.size());
  for (const StrategyLatch& latch : latches)
    literals.push_back({latch.variable, latch.initialValue});
  return manager.makeCube(std::move(literals));
}

}  // namespace tactus::detail::synth
