// The winning condition of a `GameProduct`: a deterministic automaton for the path formula, with
// the solver for its kind of acceptance.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "automata/lazy_automaton.hpp"
#include "games/explicit_game.hpp"

namespace tactus::detail::check {

enum class ObjectiveState : std::uint32_t {};
// Identifies a priority or a set of colours.
enum class AcceptanceMark : std::uint32_t {};
// What a strategy remembers besides the automaton's state. It starts at 0.
enum class SolverMemory : std::uint32_t {};

inline constexpr games::Vertex kWinningSink{0};
inline constexpr games::Vertex kLosingSink{1};
// For the sinks, and for choice vertices, each of whose cycles also contains a position.
inline constexpr AcceptanceMark kNoMark{~std::uint32_t{0}};

class ProductObjective {
 public:
  struct Step {
    ObjectiveState target;
    AcceptanceMark mark;
    std::optional<bool> verdict = {};  // if it is known that all continuations have this one
  };

  // `path` is LTL in negation normal form.
  static std::unique_ptr<ProductObjective> create(logic::FormulaManager& formulas,
                                                  logic::FormulaId path, base::Budget& budget);
  ProductObjective() = default;
  ProductObjective(const ProductObjective&) = delete;
  ProductObjective& operator=(const ProductObjective&) = delete;
  virtual ~ProductObjective() = default;

  [[nodiscard]] virtual ObjectiveState getInitialState() const = 0;
  virtual Step computeStep(ObjectiveState state, const automata::Valuation& isTrue) = 0;

  virtual void solve(games::ExplicitGame game,
                     const base::IdVector<games::Vertex, AcceptanceMark>& marks) = 0;
  [[nodiscard]] virtual games::Player getWinner(games::Vertex vertex) const = 0;
  // Even's move at one of its winning vertices, and the next memory.
  virtual std::pair<games::Vertex, SolverMemory> findMove(games::Vertex vertex,
                                                          SolverMemory memory) = 0;
};

}  // namespace tactus::detail::check
