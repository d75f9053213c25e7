// What a model language gives the symbolic checker: names, formulas, and a way to build a
// `TransitionSystem`. A front end does not change after it has been read, so threads may share it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "models/symbolic/transition_system.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::models {

inline constexpr std::size_t kMaxModelTextBytes = std::size_t{64} << 20U;

// A formula that is stored with its model.
struct ModelFormula {
  std::string text;  // in Tactus syntax
  bool ignoresFairness = false;
  std::string_view refusal = {};  // why it cannot be checked; `text` is then only shown
  std::string name = {};
};

using NamedValues = std::vector<std::pair<std::string, std::string>>;

struct ModelCircuit;

// Not movable, because source spans are views into `text`.
struct FrontEnd {
  FrontEnd() = default;
  FrontEnd(const FrontEnd&) = delete;
  FrontEnd& operator=(const FrontEnd&) = delete;
  virtual ~FrontEnd() = default;

  // `manager` must have no variables yet.
  [[nodiscard]] virtual TransitionSystem buildTransitionSystem(bdd::Manager& manager) const = 0;
  // Why `name` in a formula is neither an atom nor a condition on variables. Empty if it is one.
  [[nodiscard]] virtual std::string validateAtom(std::string_view name) const = 0;
  // Throws `InputError` unless `condition` is an atom or a condition on variables.
  virtual void validateStateCondition(std::string_view condition) const = 0;
  // The states that satisfy a valid `condition`. Appends to `errors` where it is undefined.
  virtual bdd::Bdd compileCondition(std::string_view condition, const TransitionSystem& system,
                                    std::vector<ErrorCondition>& errors) const = 0;
  // A smaller model on which formulas over the valid `atoms` have the same verdicts, or null.
  [[nodiscard]] virtual std::unique_ptr<const FrontEnd> restrictToAtoms(
      std::span<const std::string_view> /*atoms*/) const {
    return nullptr;
  }
  // The model as a circuit, with a literal for each of the valid `conditions`, or null. By default
  // it is converted from the BDDs of a total system, in at most `stepLimit` steps.
  [[nodiscard]] virtual std::unique_ptr<ModelCircuit> buildCircuit(
      std::span<const std::string_view> conditions, std::uint64_t stepLimit,
      base::Budget& budget) const;
  // Appends what evidence shows of `state` besides its variables.
  virtual void appendDerivedValues(std::span<const VariableValue> /*state*/,
                                   NamedValues& /*values*/) const {}

  // The members of the group `name`, or else the agent `name`.
  [[nodiscard]] std::vector<logic::AgentId> getMembers(std::string_view name) const;
  [[nodiscard]] bool containsSpan(std::string_view sourceSpan) const;

  std::string text;
  bool stuttersAtDeadlocks = false;
  logic::Vocabulary names;  // groups follow the agents
  std::vector<std::vector<logic::AgentId>> groups;
  VariableTable variables;
  // In Tactus syntax. A state formula holds infinitely often on a fair path, and an LTL formula at
  // its start.
  std::vector<std::string> fairness;
  std::vector<ModelFormula> formulas;
  std::vector<std::string> notes;  // for a job that checks `formulas`
  // An error in `formulas`. It is reported only if they are checked.
  std::optional<text::InputError> formulaError;

  // For error messages.
  std::string_view formulaSectionName;
  std::string_view initialSectionName;
  std::string_view initialSpan;
};

}  // namespace tactus::detail::models
