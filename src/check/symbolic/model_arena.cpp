#include "check/symbolic/model_arena.hpp"

#include <algorithm>
#include <utility>

namespace tactus::detail::check {
namespace {

// Strategy extraction needs the approximants. Those beyond this node count are recomputed.
constexpr std::size_t kMaxCachedRingNodes = 1'000'000;

}  // namespace

SymbolicModelArena::SymbolicModelArena(models::SymbolicModel& model,
                                       base::HashMap<logic::AtomId, bdd::Bdd> atoms,
                                       logic::FormulaManager& formulas)
    : model_(model),
      atoms_(std::move(atoms)),
      formulas_(formulas),
      bddManager_(model.getManager()),
      budget_(bddManager_.getBudget()),
      worlds_(model.getReachableStates()) {}

bdd::Bdd SymbolicModelArena::computePredecessors(PathQuantifier quantifier,
                                                 const bdd::Bdd& region) {
  return quantifier ? getControllablePredecessor(*quantifier).compute(region)
                    : model_.computePreimage(region);
}

bdd::Bdd SymbolicModelArena::computeNext(PathQuantifier quantifier, const bdd::Bdd& region) {
  return model_.restrictIfLarge(computePredecessors(quantifier, region));
}

bool SymbolicModelArena::iterate(LfpIteration& iteration, PathQuantifier quantifier,
                                 const bdd::Bdd& invariant) {
  auto& [winning, frontier, nodeCount] = iteration;
  if (model_.isEmpty(invariant - winning)) return false;
  const bool usesFrontier = isDistributive(quantifier) && frontier.countNodes() < nodeCount;
  frontier =
      (invariant & computePredecessors(quantifier, usesFrontier ? frontier : winning)) - winning;
  if (model_.isEmpty(frontier)) return false;
  winning = model_.restrictIfLarge(winning | frontier);
  frontier &= winning;
  nodeCount = winning.countNodes();
  return true;
}

bdd::Bdd SymbolicModelArena::computeUntil(PathQuantifier quantifier, const bdd::Bdd& invariant,
                                          const bdd::Bdd& target) {
  const bdd::Bdd start = model_.restrictIfLarge(target);
  if (model_.isEmpty(start)) return {};
  std::optional<models::ChainedSearch> chaining;
  if (isDistributive(quantifier)) chaining = model_.startBackwardChaining(start, invariant);
  if (quantifier) {
    rings_ = {start};
    ringsKey_ = {*quantifier, invariant, target};
  }
  LfpIteration iteration{start};
  for (std::size_t cachedNodes = 0; iterate(iteration, quantifier, invariant);) {
    if (quantifier && cachedNodes < kMaxCachedRingNodes) {
      rings_.push_back(iteration.winning);
      cachedNodes += iteration.nodeCount;
    }
    if (const std::optional<bdd::Bdd> fixpoint =
            model_.runChainingSlice(chaining, iteration.winning))
      return *fixpoint;
  }
  return iteration.winning;
}

std::vector<bdd::Bdd> SymbolicModelArena::computeRingsUpTo(const bdd::Bdd& states,
                                                           logic::Coalition coalition,
                                                           const bdd::Bdd& invariant,
                                                           const bdd::Bdd& target) {
  const bool areCached = !rings_.empty() && ringsKey_ == std::tuple(coalition, invariant, target);
  std::vector<bdd::Bdd> rings = areCached ? rings_ : std::vector{model_.restrictIfLarge(target)};
  const auto hasStates = [&](const bdd::Bdd& ring) { return model_.isEmpty(states - ring); };
  rings.erase(std::find_if(rings.begin(), rings.end() - 1, hasStates) + 1, rings.end());
  LfpIteration iteration{rings.back()};
  while (!hasStates(iteration.winning) && iterate(iteration, coalition, invariant))
    rings.push_back(iteration.winning);
  return rings;
}

bdd::Bdd SymbolicModelArena::computeWeakUntil(PathQuantifier quantifier, const bdd::Bdd& invariant,
                                              const bdd::Bdd& target) {
  bdd::Bdd winning = model_.restrictIfLarge(invariant | target);
  while (true) {
    const bdd::Bdd nextWinning = winning & (target | computePredecessors(quantifier, winning));
    if (model_.isEmpty(winning - nextWinning)) return winning;
    winning = model_.restrictIfLarge(nextWinning);
  }
}

std::vector<bdd::Bdd> SymbolicModelArena::computeLosingRingsUpTo(const bdd::Bdd& states,
                                                                 logic::Coalition coalition,
                                                                 const bdd::Bdd& invariant,
                                                                 const bdd::Bdd& target) {
  std::vector rings{~model_.restrictIfLarge(invariant | target)};
  while (!states.implies(rings.back())) {
    const bdd::Bdd winning = ~rings.back();
    rings.push_back(
        ~model_.restrictIfLarge(winning & (target | computePredecessors(coalition, winning))));
  }
  return rings;
}

bdd::Bdd SymbolicModelArena::solvePathFormula(PathQuantifier quantifier,
                                              const PathFormula<bdd::Bdd>& path) {
  if (quantifier) return getGame(*quantifier, path).getWinningStates();
  bdd::Bdd winning;
  for (const PathFormula<bdd::Bdd>& disjunct : splitDisjuncts(formulas_, path))
    winning |= getProduct(disjunct).getWinningStates()[0];
  return winning;
}

ControllablePredecessor& SymbolicModelArena::getControllablePredecessor(
    logic::Coalition coalition) {
  const std::vector<logic::AgentId> members = getMembers(coalition);
  return cpres_.try_emplace(members, model_, members).first->second;
}

SymbolicBuchiProduct& SymbolicModelArena::getProduct(const PathFormula<bdd::Bdd>& path) {
  if (!product_ || productFormula_ != path.formula) {
    product_.reset();
    product_ = std::make_unique<SymbolicBuchiProduct>(
        model_,
        RegionAutomaton(path, model_.getReachableStates(), formulas_, bddManager_, budget_));
    productFormula_ = path.formula;
  }
  return *product_;
}

CoalitionGame& SymbolicModelArena::getGame(logic::Coalition coalition,
                                           const PathFormula<bdd::Bdd>& path) {
  if (!game_ || gameKey_ != std::pair(coalition, path.formula)) {
    game_.reset();
    game_ = CoalitionGame::create(model_, getControllablePredecessor(coalition), path, formulas_);
    gameKey_ = {coalition, path.formula};
  }
  return *game_;
}

std::vector<logic::AgentId> SymbolicModelArena::getMembers(logic::Coalition coalition) const {
  std::vector<logic::AgentId> members;
  for (const logic::AgentId agent : formulas_.getMembers(coalition))
    base::append(members, model_.getSource().getMembers(formulas_.getName(agent)));
  base::makeSet(members);
  return members;
}

}  // namespace tactus::detail::check
