#include "games/emerson_lei_condition.hpp"

#include <utility>

#include "base/ids.hpp"
#include "bdd/manager.hpp"

namespace tactus::detail::games {

EmersonLeiCondition::EmersonLeiCondition(
    std::size_t colourCount, base::Budget& budget,
    const std::function<bdd::Bdd(bdd::Manager&)>& buildEvenSets)
    : manager_(std::make_shared<bdd::Manager>(budget)) {
  for (std::size_t colour = 0; colour < colourCount; ++colour) manager_->createVariable();
  evenSets_ = buildEvenSets(*manager_);
}

bdd::Bdd EmersonLeiCondition::buildOutsideCube(const ColourSet& colours, bool value) const {
  std::vector<bdd::BddLiteral> literals;
  for (std::size_t colour = 0; colour < colours.size(); ++colour) {
    if (!colours[colour]) literals.push_back({base::toId<bdd::BddVariable>(colour), value});
  }
  return manager_->makeCube(std::move(literals));
}

EmersonLeiCondition EmersonLeiCondition::project(const ColourSet& colours) const {
  EmersonLeiCondition projection = *this;
  projection.evenSets_ = evenSets_.exists(buildOutsideCube(colours, true));
  return projection;
}

bool EmersonLeiCondition::isOnlyHarmful(Player player, std::size_t colour,
                                        const ColourSet& colours) const {
  const bdd::Bdd won =
      (player == Player::Even ? evenSets_ : ~evenSets_).cofactor(buildSubsets(colours));
  const bdd::Bdd recurs = manager_->makeLiteral(base::toId<bdd::BddVariable>(colour));
  const bdd::Bdd wonWithColour = won.cofactor(recurs);
  return wonWithColour != won && wonWithColour.implies(won);
}

std::uint64_t EmersonLeiCondition::getStepCount() const {
  return manager_->getStepCount();
}

EmersonLeiCondition::Candidates::Candidates(const EmersonLeiCondition& condition, Player player,
                                            const ColourSet& colours)
    : condition_(condition),
      sets_((player == Player::Even ? condition.evenSets_ : ~condition.evenSets_) &
            condition.buildSubsets(colours)) {}

// The lexicographically greatest set is maximal.
std::optional<ColourSet> EmersonLeiCondition::Candidates::findMaximalSet() const {
  if (sets_.isFalse()) return std::nullopt;
  ColourSet colours(condition_.manager_->getVariableCount(), true);
  sets_.repairValuation(colours);
  return colours;
}

void EmersonLeiCondition::Candidates::removeSubsets(const ColourSet& colours) {
  sets_ -= condition_.buildSubsets(colours);
}

void EmersonLeiCondition::Candidates::removeSubsetsExcept(const ColourSet& colours,
                                                          const ColourSet& kept) {
  sets_ -= condition_.buildSubsets(colours) - condition_.buildSubsets(kept);
}

}  // namespace tactus::detail::games
