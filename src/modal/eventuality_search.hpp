// Finds the path that refutes a common knowledge: along the agents' relations, to a world where the
// operand is false.
//
// The search is breadth-first over equivalence classes. A class is a cube over the literals that
// its agent's relation preserves. Each visited class is generalised to an unsatisfiable core, and
// the next class must lie outside all cores. Invariant: no member of a core is a goal. When no core
// has a member outside the other agents' cores either, their union is an inductive invariant.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "modal/formula_graph.hpp"
#include "modal/world_solver.hpp"

namespace tactus::detail::modal {

struct PathStep {
  Relation relation;
  std::vector<Literal> world;  // as from `WorldSolver::getWorld`
};

// A path from `world`, which `solver` gave, that fulfils `eventuality`. If there is none, `solver`
// learns lemmas that exclude `world`.
std::optional<std::vector<PathStep>> findFulfillingPath(const FormulaGraph& graph,
                                                        WorldSolver& solver,
                                                        std::span<const Literal> world,
                                                        Literal eventuality);

}  // namespace tactus::detail::modal
