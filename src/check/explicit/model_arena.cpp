#include "check/explicit/model_arena.hpp"

#include <algorithm>
#include <tuple>

#include "check/explicit/game_product.hpp"

namespace tactus::detail::check {
namespace {

// Each game is several times the size of the model.
constexpr std::size_t kGameCacheSize = 2;

}  // namespace

ExplicitModelArena::ExplicitModelArena(const models::ExplicitModel& model,
                                       logic::FormulaManager& formulas, base::Budget& budget)
    : model_(model), formulas_(formulas), budget_(budget), allStates_(~Region(model.size())) {}

StateSet ExplicitModelArena::getAtomStates(logic::AtomId atom) const {
  Region region(model_.size());
  const logic::AtomId modelAtom =
      model_.names.atoms.find(formulas_.getName(atom)).value_or(logic::AtomId{});
  for (const models::ModelState state : model_.labels[modelAtom]) region.set(base::toIndex(state));
  return region;
}

StateSet ExplicitModelArena::solvePathFormula(PathQuantifier quantifier,
                                              const PathFormula<Region>& path) {
  Region winning(model_.size());
  const auto collect = [&](auto isWinning) {
    for (const models::ModelState state : base::makeIdRange<models::ModelState>(model_.size()))
      winning[base::toIndex(state)] |= isWinning(state);
  };
  if (quantifier) {
    models::ChoiceTable choices(model_, getMembers(*quantifier), budget_);
    GameProduct product(model_, choices, formulas_, path, allStates_, budget_);
    collect([&](models::ModelState state) { return product.isWinningFrom(state); });
  } else {
    for (const PathFormula<Region>& disjunct : splitDisjuncts(formulas_, path)) {
      BuchiProduct& product = getProduct(disjunct);
      collect([&](models::ModelState state) { return product.hasAcceptingPath(state); });
    }
  }
  return winning;
}

TurnBasedGame& ExplicitModelArena::getGame(PathQuantifier quantifier) {
  const auto cached =
      std::ranges::find_if(games_, [&](const auto& game) { return game.first == quantifier; });
  if (cached != games_.end()) {
    games_.splice(games_.begin(), games_, cached);
  } else {
    if (games_.size() == kGameCacheSize) games_.pop_back();
    const auto coalition = quantifier ? std::optional(getMembers(*quantifier)) : std::nullopt;
    games_.emplace_front(std::piecewise_construct, std::tuple(quantifier),
                         std::forward_as_tuple(model_, coalition, budget_));
  }
  return games_.front().second;
}

BuchiProduct& ExplicitModelArena::getProduct(const PathFormula<Region>& path) {
  if (!product_ || productFormula_ != path.formula) {
    product_.reset();
    product_ = std::make_unique<BuchiProduct>(model_, formulas_, path, budget_);
    productFormula_ = path.formula;
  }
  return *product_;
}

ExplicitEpistemicRelation ExplicitModelArena::buildEpistemicRelation(logic::Op kind,
                                                                     logic::Coalition group) {
  return {model_, kind, getMembers(group), budget_};
}

std::vector<logic::AgentId> ExplicitModelArena::getMembers(logic::Coalition coalition) const {
  std::vector<logic::AgentId> members;
  for (const logic::AgentId agent : formulas_.getMembers(coalition)) {
    members.push_back(
        model_.names.agents.find(formulas_.getName(agent)).value_or(logic::AgentId{}));
  }
  base::makeSet(members);
  return members;
}

}  // namespace tactus::detail::check
