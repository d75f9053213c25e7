// What the search for a memoryless uniform strategy needs to know of a model and a coalition. The
// game may show only some successors of a state: a strategy that loses on those loses on the model.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "logic/formula.hpp"
#include "models/explicit/model.hpp"

namespace tactus::detail::check {

// A member of the coalition with one of its indistinguishability classes.
enum class ObservationId : std::uint32_t {};
// The model's number for an action.
using ActionIndex = std::uint32_t;

struct Decision {
  ObservationId observation;
  ActionIndex action;

  auto operator<=>(const Decision&) const = default;
};

using Decisions = std::vector<Decision>;

// Under every joint action that includes `guard`, the play may go to `target`.
struct GuardedMove {
  Decisions guard;
  models::ModelState target;
};

class ObservationGame {
 public:
  ObservationGame() = default;
  ObservationGame(const ObservationGame&) = delete;
  ObservationGame& operator=(const ObservationGame&) = delete;
  virtual ~ObservationGame() = default;

  // Those of the members that have several actions in `state`. A joint action has a decision for
  // each, in this order.
  virtual std::vector<ObservationId> listObservations(models::ModelState state) = 0;
  // Sorted.
  virtual std::span<const ActionIndex> getActions(ObservationId observation) = 0;
  // The action to try first, for an observation that the search first meets in `state`.
  virtual ActionIndex getPreferredAction(models::ModelState state, ObservationId observation) = 0;

  // `formula` is a letter of the objective, or a quantified formula of a `ViolationAutomaton`.
  virtual bool holdsAt(logic::FormulaId formula, models::ModelState state) = 0;
  // A part of `jointAction` under which some successor of `state` falsifies `formula`.
  virtual std::optional<Decisions> findExit(models::ModelState state, const Decisions& jointAction,
                                            logic::FormulaId formula) = 0;
  virtual std::vector<GuardedMove> listMoves(models::ModelState state,
                                             const Decisions& jointAction) = 0;
  // No strategy wins from `state`, so the game may make `bound`, which is the upper bound of the
  // whole objective, false there and wherever that follows.
  virtual void excludeState(logic::FormulaId bound, models::ModelState state) = 0;
};

}  // namespace tactus::detail::check
