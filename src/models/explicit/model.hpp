// An explicit Kripke structure or concurrent game structure, with indistinguishability relations
// and fairness constraints.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "base/interning.hpp"
#include "logic/formula.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::models {

enum class ModelState : std::uint32_t {};
enum class ActionId : std::uint32_t {};
// A partial joint action that enables a transition. An agent that it omits may take any action.
enum class GuardId : std::uint32_t {};

inline constexpr GuardId kAnyActions{0};

struct AgentAction {
  logic::AgentId agent;
  ActionId action;

  auto operator<=>(const AgentAction&) const = default;
};

struct Transition {
  ModelState from;
  ModelState to;
  GuardId guard = kAnyActions;
};

// The transitions in compressed sparse row form.
class TransitionRelation {
 public:
  TransitionRelation() = default;
  // The transitions of each state keep their relative order.
  TransitionRelation(std::size_t states, std::span<const Transition> transitions,
                     base::Budget& budget);

  [[nodiscard]] std::span<const ModelState> getTargets(ModelState state) const {
    return getRow(targets_, state);
  }
  [[nodiscard]] std::span<const GuardId> getGuards(ModelState state) const {
    return getRow(guards_, state);
  }
  [[nodiscard]] std::size_t size() const { return targets_.size(); }

 private:
  template <class T>
  [[nodiscard]] std::span<const T> getRow(const std::vector<T>& items, ModelState state) const {
    const std::size_t start = rowOffsets_[base::toIndex(state)];
    return std::span(items).subspan(start, rowOffsets_[base::toIndex(state) + 1] - start);
  }

  std::vector<std::uint32_t> rowOffsets_;
  std::vector<ModelState> targets_;
  std::vector<GuardId> guards_;
};

// Atom and agent ids refer to `names`, not to a formula manager.
struct ExplicitModel {
  using StateList = std::vector<ModelState>;

  ExplicitModel() { guards.intern({}); }

  logic::AtomId addAtom(std::string_view name);
  logic::AgentId addAgent(std::string_view name);

  [[nodiscard]] std::size_t size() const { return states.size(); }
  [[nodiscard]] std::optional<ModelState> findDeadlock() const;
  // For each state, the atoms that are true there.
  [[nodiscard]] base::IdVector<ModelState, std::vector<logic::AtomId>> computeAtomsByState() const;

  base::NameTable<ModelState> states;
  logic::Vocabulary names;
  base::NameTable<ActionId> actions;
  base::SequenceTable<GuardId, AgentAction> guards;  // each is sorted by agent
  TransitionRelation transitions;
  StateList initial;
  base::IdVector<logic::AtomId, StateList> labels;
  // Each agent's disjoint indistinguishability classes. Singletons may be omitted.
  base::IdVector<logic::AgentId, std::vector<StateList>> indistinguishable;
  std::vector<std::string> fairness;  // state formulas
  text::SourceLocation
      deadlockLocation;  // the declaration of the state that `findDeadlock` returns
};

std::size_t countReachableStates(const ExplicitModel& model, base::Budget& budget);

}  // namespace tactus::detail::models
