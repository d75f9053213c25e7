#include "modal/world_solver.hpp"

#include <algorithm>
#include <stdexcept>

namespace tactus::detail::modal {
namespace {

constexpr int kNoConflictLimit = -1;
constexpr std::size_t kTicksPerConflict = 100;

}  // namespace

// A negated atom shares the variable of its atom.
Literal WorldSolver::getEncodedLiteral(Literal literal) const {
  return graph_.getKind(literal) == Kind::NegatedAtom ? ~literal : literal;
}

sat_solver::Literal WorldSolver::getSatLiteral(Literal literal) const {
  const Literal encoded = getEncodedLiteral(literal);
  return encoded == literal ? variables_.at(encoded) : ~variables_.at(encoded);
}

// The operands that the definition of `literal` refers to, since they are about the same world.
std::span<const Literal> WorldSolver::getImpliedOperands(Literal literal) const {
  const bool isLocal =
      !graph_.isModal(literal) || (graph_.getFrames(graph_.getRelation(literal)).isReflexive &&
                                   graph_.getKind(literal) != Kind::Eventuality);
  return isLocal ? graph_.getOperands(literal) : std::span<const Literal>();
}

bool WorldSolver::impliesSerialityLiteral(Literal literal) const {
  return graph_.getKind(literal) == Kind::Diamond &&
         !graph_.getFrames(graph_.getRelation(literal)).isSerial;
}

// Each result has an entry in `variables_`, whose value is yet to be set.
std::vector<Literal> WorldSolver::collectUnencoded(std::span<const Literal> literals) {
  std::vector<Literal> found;
  std::vector<std::size_t> diamondCounts;  // above each of `found`
  const auto visit = [&](Literal literal, std::size_t diamondCount) {
    literal = getEncodedLiteral(literal);
    if (!variables_.try_emplace(literal).second) return;
    found.push_back(literal);
    diamondCounts.push_back(diamondCount);
  };
  for (const Literal literal : literals) visit(literal, 0);
  for (std::size_t index = 0; index < found.size(); ++index) {
    budget_.poll();
    const Literal literal = found[index];
    const std::size_t count =
        diamondCounts[index] + (graph_.getKind(literal) == Kind::Diamond ? 1 : 0);
    if (impliesSerialityLiteral(literal)) visit(graph_.getSerialityLiteral(), 0);
    if (count > options_.getValue("modal.local-witnesses")) continue;
    for (const Literal operand : getImpliedOperands(literal)) visit(operand, count);
  }
  return found;
}

void WorldSolver::addDefinition(Literal literal) {
  const Kind kind = graph_.getKind(literal);
  const sat_solver::Literal variable = variables_.at(literal);
  if (kind == Kind::Or) {
    std::vector<sat_solver::Literal> clause{~variable};
    for (const Literal operand : graph_.getOperands(literal))
      clause.push_back(getSatLiteral(operand));
    solver_.addClause(clause);
  } else if (kind == Kind::Diamond) {
    // The new variable is decided as false, so the operand is asserted here unless that conflicts.
    for (const Literal operand : getImpliedOperands(literal)) {
      if (variables_.contains(getEncodedLiteral(operand)))
        solver_.addClause({~variable, getSatLiteral(operand), createSelector()});
    }
  } else {
    for (const Literal operand : getImpliedOperands(literal))
      solver_.addClause({~variable, getSatLiteral(operand)});
  }
  if (impliesSerialityLiteral(literal))
    solver_.addClause({~variable, variables_.at(graph_.getSerialityLiteral())});
  if (const auto negation = variables_.find(~literal);
      negation != variables_.end() && negation->second < variable)
    solver_.addClause({~variable, ~negation->second});
}

void WorldSolver::encodeLiterals(std::span<const Literal> literals) {
  std::vector<Literal> added = collectUnencoded(literals);
  // The newest variables are decided first, so diamonds are the last resort.
  std::ranges::sort(added, {},
                    [&](Literal literal) { return std::pair(graph_.getKind(literal), literal); });
  for (const Literal literal : added) {
    const sat_solver::Literal variable = variables_[literal] = solver_.createVariable();
    if (graph_.isModal(literal)) modalLiterals_.push_back(literal);
    if (graph_.isModal(literal) || graph_.isModalOperand(literal) ||
        graph_.getKind(literal) == Kind::Atom)
      observedVariables_.emplace_back(literal, variable);
  }
  for (const Literal literal : added) {
    if (graph_.getKind(literal) != Kind::Atom) solver_.setPhase(~variables_.at(literal));
    addDefinition(literal);
  }
}

bool WorldSolver::solve(const Cube& cube, std::span<const Selector> selectors) {
  budget_.check();
  budget_.countExplored();
  std::vector<sat_solver::Literal> assumptions(selectors.begin(), selectors.end());
  for (const Literal literal : cube.required) assumptions.push_back(getSatLiteral(literal));
  for (const Literal literal : cube.forbidden) assumptions.push_back(~getSatLiteral(literal));
  const std::size_t conflictCount = solver_.getConflictCount();
  const sat_solver::SatSolver::Answer answer = solver_.solve(assumptions, kNoConflictLimit);
  if (++callCount_ == 1) initialVariableCount_ = solver_.getVariableCount();
  tickCount_ +=
      solver_.getVariableCount() + kTicksPerConflict * (solver_.getConflictCount() - conflictCount);
  if (answer == sat_solver::SatSolver::Answer::Undecided)
    throw std::logic_error("the SAT solver stopped within its limits");
  return answer == sat_solver::SatSolver::Answer::Satisfiable;
}

std::vector<Literal> WorldSolver::getWorld() const {
  std::vector<Literal> literals;
  for (const auto& [literal, variable] : observedVariables_) {
    if (solver_.isTrue(variable)) literals.push_back(literal);
  }
  std::ranges::sort(literals);
  return literals;
}

Cube WorldSolver::getCore(Cube cube) const {
  std::erase_if(cube.required,
                [&](Literal literal) { return !solver_.isInCore(getSatLiteral(literal)); });
  std::erase_if(cube.forbidden,
                [&](Literal literal) { return !solver_.isInCore(~getSatLiteral(literal)); });
  return cube;
}

void WorldSolver::blockCube(const Cube& cube, std::optional<Selector> selector) {
  hasLemma_ = hasLemma_ || !selector;
  encodeLiterals(cube.required);
  encodeLiterals(cube.forbidden);
  std::vector<sat_solver::Literal> clause;
  if (selector) clause.push_back(~*selector);
  for (const Literal literal : cube.required) {
    if (literal != kTrueLiteral) clause.push_back(~getSatLiteral(literal));
  }
  for (const Literal literal : cube.forbidden) clause.push_back(getSatLiteral(literal));
  solver_.addClause(clause);
}

bool WorldSolver::isReplaceable() const {
  const std::size_t growth = options_.getValue("modal.solver-growth");
  return growth > 0 && !hasLemma_ &&
         solver_.getVariableCount() / growth >
             std::max(initialVariableCount_, options_.getValue("modal.solver-nodes"));
}

WorldSolver::Selector WorldSolver::createSelector() {
  const Selector selector = solver_.createVariable();
  solver_.setPhase(~selector);
  return selector;
}

}  // namespace tactus::detail::modal
