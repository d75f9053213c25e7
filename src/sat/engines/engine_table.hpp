// The table of engines from which the `Portfolio` schedules. A new engine is one row of it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "sat/engines/decision_problem.hpp"
#include "sat/engines/engine.hpp"

namespace tactus::detail::sat {

// Parallel to the table. An engine that is not scheduled is null.
using EngineInstances = std::span<const std::unique_ptr<Engine>>;

struct EngineInfo {
  enum class Group : std::uint8_t {
    Direct,   // its verdicts need not come with a `SolvedTableau`
    Tableau,  // they always do, so it also runs when evidence is missing
  };
  // Whether the engine is worth its share of the work, given what the search has found so far. The
  // engine is created when this becomes true, and destroyed when it becomes false.
  using Predicate = bool (*)(const DecisionProblem& problem, EngineInstances engines);

  std::string_view name;
  Group group;
  bool sharesTableau;  // `Engine::kSharesTableau`
  Predicate isScheduled;
  std::unique_ptr<Engine> (*create)(DecisionProblem& problem);
};

// In order of priority. The last row is the exact tableau, which runs when no other engine is due.
std::span<const EngineInfo> getEngineTable();

}  // namespace tactus::detail::sat
