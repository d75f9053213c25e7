// The indistinguishability relation of an epistemic operator on a symbolic model. A preimage
// quantifies out the variables that the agents do not observe, and common knowledge is its least
// fixpoint.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "models/symbolic/symbolic_model.hpp"

namespace tactus::detail::check {

class SymbolicEpistemicRelation {
 public:
  struct Link {
    std::vector<logic::AgentId> agents;
    bdd::BddValuation state;
  };

  // `kind` is K, EK, DK, CK or O. The relation ranges over the exact set `worlds`.
  SymbolicEpistemicRelation(models::SymbolicModel& model, logic::Op kind,
                            const std::vector<logic::AgentId>& group, bdd::Bdd worlds);

  // The states from which the relation reaches `region`: the dual of the knowledge operator.
  bdd::Bdd computeEpistemicPreimage(const bdd::Bdd& region);
  // A shortest chain from `start`, which must be in the preimage, into `region`.
  std::vector<Link> findChain(bdd::BddValuation start, const bdd::Bdd& region);

 private:
  // Agents that share their observations.
  struct Observer {
    std::vector<logic::AgentId> agents;
    std::vector<models::VariableId> observable;
  };

  bdd::Bdd projectOntoObservers(std::span<const Observer> observers, const bdd::Bdd& set,
                                const bdd::Bdd& within);

  models::SymbolicModel& model_;
  bool isCommon_;
  bdd::Bdd worlds_;
  std::vector<Observer> observers_;
};

}  // namespace tactus::detail::check
