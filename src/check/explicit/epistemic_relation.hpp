// The indistinguishability relation of an epistemic operator on an explicit model. Each query is a
// breadth-first search over equivalence classes, in linear time.
#pragma once

#include <span>
#include <vector>

#include "base/budget.hpp"
#include "check/witness.hpp"

namespace tactus::detail::check {

class ExplicitEpistemicRelation {
 public:
  // `kind` is K, EK, DK or CK.
  ExplicitEpistemicRelation(const models::ExplicitModel& model, logic::Op kind,
                            std::span<const logic::AgentId> group, base::Budget& budget);

  // The states from which the relation reaches `region`: the dual of the knowledge operator.
  StateSet computeEpistemicPreimage(const StateSet& region);
  // A shortest chain from `start`, which must be in the preimage, into `region`. Only common
  // knowledge needs more than one link.
  std::vector<EpistemicLink> findChain(models::ModelState start, const StateSet& region);

 private:
  // The equivalence classes of agents that share their observations. A state in no class is a
  // singleton.
  struct Observer {
    std::vector<logic::AgentId> agents;
    std::vector<models::ExplicitModel::StateList> classes;
    base::IdVector<models::ModelState, std::uint32_t> classByState;  // 1-based; 0 for a singleton
  };

  [[nodiscard]] Observer makeObserver(std::vector<logic::AgentId> agents,
                                      std::vector<models::ExplicitModel::StateList> classes) const;
  void intersectObservers();

  const models::ExplicitModel& model_;
  base::Budget& budget_;
  bool isCommon_;
  std::vector<Observer> observers_;
  // For each state that the last preimage added: the observer and the next state towards the
  // region.
  base::IdVector<models::ModelState, std::pair<std::uint32_t, models::ModelState>> links_;
};

}  // namespace tactus::detail::check
