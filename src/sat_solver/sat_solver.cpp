#include "sat_solver/sat_solver.hpp"

#include <cadical.hpp>
#include <limits>

namespace tactus::detail::sat_solver {
namespace {

constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;

struct ConflictLimitExceeded {};

int toDimacs(Literal literal) {
  return static_cast<int>(literal);
}

}  // namespace

// CaDiCaL does not check its limits between consecutive conflicts, of which there can be a hundred
// thousand. It calls the `Learner` for each conflict, so the limits are checked there.
// NOLINTNEXTLINE(misc-multiple-inheritance): both are interfaces
class SatSolver::Backend : public CaDiCaL::Terminator, public CaDiCaL::Learner {
 public:
  explicit Backend(base::Budget& jobBudget) : budget(jobBudget) {
    solver.set("quiet", 1);
    // Its timers make system calls on every call.
    solver.set("profile", 0);
    solver.set("phase", 0);
    // Later clauses and assumptions use most variables, so eliminated ones would be restored.
    solver.set("elim", 0);
    solver.connect_terminator(this);
    solver.connect_learner(this);
  }

  bool terminate() override { return budget.isExhausted(); }

  bool learning(int /*size*/) override {
    budget.poll();
    if (++conflictCount > conflictLimit) throw ConflictLimitExceeded();
    return false;
  }
  void learn(int /*literal*/) override {}

  base::Budget& budget;
  std::size_t conflictCount = 0;
  std::size_t conflictLimit = std::numeric_limits<std::size_t>::max();
  CaDiCaL::Solver solver;
};

SatSolver::SatSolver(base::Budget& budget) : backend_(std::make_unique<Backend>(budget)) {}

SatSolver::~SatSolver() = default;

Literal SatSolver::createVariable() {
  return Literal{++variableCount_};
}

std::size_t SatSolver::getConflictCount() const {
  return backend_->conflictCount;
}

void SatSolver::setPhase(Literal literal) {
  backend_->solver.reserve(variableCount_);
  backend_->solver.phase(toDimacs(literal));
}

void SatSolver::addClause(std::span<const Literal> clause) {
  backend_->budget.poll();
  for (const Literal literal : clause) backend_->solver.add(toDimacs(literal));
  backend_->solver.add(0);
}

void SatSolver::assumeClause(std::span<const Literal> clause) {
  for (const Literal literal : clause) backend_->solver.constrain(toDimacs(literal));
  backend_->solver.constrain(0);
}

SatSolver::Answer SatSolver::solve(std::span<const Literal> assumptions, int maxConflicts) {
  CaDiCaL::Solver& solver = backend_->solver;
  solver.reserve(variableCount_);
  for (const Literal literal : assumptions) solver.assume(toDimacs(literal));
  solver.limit("conflicts", maxConflicts);
  const int status = solver.solve();
  if (status == kSatisfiable) return Answer::Satisfiable;
  if (status == kUnsatisfiable) return Answer::Unsatisfiable;
  backend_->budget.check();
  return Answer::Undecided;
}

std::optional<SatSolver::Answer> SatSolver::solveOrAbandon(int maxConflicts) {
  backend_->conflictLimit = backend_->conflictCount + 2 * static_cast<std::size_t>(maxConflicts);
  try {
    return solve({}, maxConflicts);
  } catch (const ConflictLimitExceeded&) {
    return std::nullopt;
  }
}

bool SatSolver::isTrue(Literal literal) const {
  const bool variableIsTrue = backend_->solver.val(static_cast<int>(getVariable(literal))) > 0;
  return variableIsTrue != isNegative(literal);
}

bool SatSolver::isInCore(Literal assumption) const {
  return backend_->solver.failed(toDimacs(assumption));
}

}  // namespace tactus::detail::sat_solver
