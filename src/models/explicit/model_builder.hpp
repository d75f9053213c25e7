// Builds an explicit model from parts in any order, and validates it when it is complete.
#pragma once

#include <bitset>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "models/explicit/model.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::models {

// All methods throw `InputError`.
class ModelBuilder {
 public:
  // Returns the source location of the given name, which is the last token read.
  using Locator = std::function<text::SourceLocation(std::string_view)>;

  ModelBuilder(Locator locate, base::Budget& budget)
      : locate_(std::move(locate)), budget_(budget) {}

  // A name may be used before it is declared.
  ModelState internState(std::string_view name);
  logic::AgentId internAgent(std::string_view name);
  void declareState(std::string_view name);
  logic::AgentId declareAgent(std::string_view name);
  logic::AtomId internAtom(std::string_view name);
  ActionId internAction(std::string_view name);

  void addLabel(ModelState state, std::string_view atom);
  void expectInitialStates();
  void addInitialState(ModelState state) { model_.initial.push_back(state); }
  void beginTransition(ModelState from, std::string_view to);
  // Applies to the last transition begun. Without a guard, every joint action enables it.
  void setTransitionGuard(std::vector<AgentAction>& agentActions);
  void beginClass(logic::AgentId agent) { model_.indistinguishable[agent].emplace_back(); }
  void addToClass(logic::AgentId agent, std::string_view state);
  void addFairness(std::string_view formula);

  // With `stutter`, each deadlock state gets a self-loop.
  ExplicitModel build(bool stutter);

 private:
  template <class Id>
  struct Declarations {
    std::vector<Id> order;
    std::vector<bool> isDeclared;
    std::vector<std::pair<Id, text::SourceLocation>> forwardReferences;
  };

  template <class Id>
  static void recordUse(Id id, Declarations<Id>& declarations,
                        const std::function<text::SourceLocation()>& location);
  template <class Id>
  static bool recordDeclaration(Id id, Declarations<Id>& declarations);
  template <class Id>
  static void requireDeclared(std::string_view kind, const base::NameTable<Id>& names,
                              const Declarations<Id>& declarations);
  void requireName(std::string_view name) const;
  void resolveTargets();
  void renumberStates();
  void checkActions() const;
  void checkFairness() const;

  Locator locate_;
  base::Budget& budget_;
  ExplicitModel model_;
  Declarations<ModelState> states_;
  std::vector<text::SourceLocation> stateLocations_;  // in the order of declaration
  Declarations<logic::AgentId> agents_;
  std::vector<Transition> transitions_;
  // The target names of the latest transitions, which are interned as a batch.
  std::vector<std::string> pendingTargets_;
  std::vector<text::SourceLocation> pendingTargetLocations_;
  base::IdVector<ModelState, text::SourceLocation> firstGuardLocations_;
  static constexpr std::size_t kStatesPerBlock = 64;  // in one entry of `classified_`
  base::HashMap<std::pair<logic::AgentId, std::size_t>, std::bitset<kStatesPerBlock>> classified_;
  std::vector<text::SourceLocation> fairnessLocations_;
  std::optional<text::SourceLocation> initialLocation_;
};

}  // namespace tactus::detail::models
