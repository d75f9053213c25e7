#include "sat/engines/lasso_encoding.hpp"

#include <stdexcept>

#include "automata/unfolding.hpp"
#include "logic/normal_form.hpp"
#include "sat/tableau/expansion_rule.hpp"

namespace tactus::detail::sat {

LassoEncoding::LassoEncoding(logic::FormulaManager& formulas, std::size_t length,
                             base::Budget& budget)
    : formulas_(formulas), length_(length), budget_(budget), solver_(budget) {
  for (std::size_t step = 0; step < length_; ++step) {
    std::vector<sat_solver::Literal> clause{startsLoop_.emplace_back(solver_.createVariable())};
    if (step > 0) clause.push_back(isInLoop_.back());
    clause.push_back(~isInLoop_.emplace_back(solver_.createVariable()));
    solver_.addClause(clause);
  }
  solver_.addClause({isInLoop_.back()});
}

sat_solver::Literal LassoEncoding::encodeFormula(logic::FormulaId root) {
  const sat_solver::Literal rootLiteral = getLiteral(root, 0);
  while (!undefined_.empty()) {
    budget_.poll();
    const auto [f, step] = undefined_.back();
    undefined_.pop_back();
    const sat_solver::Literal literal = literals_.at({f, step});
    step == length_ ? defineLoopLiteral(literal, f) : defineLiteral(literal, f, step);
  }
  return rootLiteral;
}

sat_solver::Literal LassoEncoding::getLiteral(logic::FormulaId f, std::size_t step) {
  for (; step < length_ &&
         (formulas_.getOp(f) == logic::Op::Next || formulas_.getOp(f) == logic::Op::Postpone);
       ++step, ++shiftCount_)
    f = formulas_.getFirstOperand(f);
  ++literalCount_;
  const bool isNegated = step < length_ && formulas_.getOp(f) == logic::Op::Not;
  const auto [entry, isNew] =
      literals_.try_emplace({isNegated ? formulas_.getFirstOperand(f) : f, step});
  if (isNew) {
    entry->second = solver_.createVariable();
    undefined_.push_back(entry->first);
  }
  return isNegated ? ~entry->second : entry->second;
}

void LassoEncoding::defineLiteral(sat_solver::Literal literal, logic::FormulaId f,
                                  std::size_t step) {
  switch (getExpansionRule(formulas_.getOp(f))) {
    case ExpansionRule::True:
    case ExpansionRule::Atom: return;
    case ExpansionRule::False:
    case ExpansionRule::And:
    case ExpansionRule::Or: return defineUnfolding(literal, f, step);
    case ExpansionRule::Until:
    case ExpansionRule::Release:
    case ExpansionRule::Always:
      return defineUnfolding(literal, automata::unfoldFixpoint(formulas_, f), step);
    case ExpansionRule::Not:
    case ExpansionRule::Next:
    case ExpansionRule::Postpone:
    case ExpansionRule::Strategic: break;
  }
  throw std::logic_error("defineLiteral: `f` is not LTL, or `getLiteral` gives it no variable");
}

// A disjunction inside a conjunction gets a variable, since many conjunctions may share it.
void LassoEncoding::defineUnfolding(sat_solver::Literal literal, logic::FormulaId f,
                                    std::size_t step) {
  if (f == logic::kFalse) return solver_.addClause({~literal});
  if (formulas_.getOp(f) == logic::Op::Or)
    return addImplication(literal, formulas_.getOperands(f), step);
  for (const logic::FormulaId& part : logic::getJunctionOperands(formulas_, logic::Op::And, f))
    addImplication(literal, std::span(&part, 1), step);
}

void LassoEncoding::addImplication(sat_solver::Literal literal,
                                   std::span<const logic::FormulaId> disjuncts, std::size_t step) {
  std::vector<sat_solver::Literal> clause{~literal};
  for (const logic::FormulaId disjunct : disjuncts) clause.push_back(getLiteral(disjunct, step));
  solver_.addClause(clause);
}

// An eventuality that is deferred across the loop edge must be fulfilled inside the loop.
void LassoEncoding::defineLoopLiteral(sat_solver::Literal literal, logic::FormulaId f) {
  for (std::size_t step = 0; step < length_; ++step)
    solver_.addClause({~literal, ~startsLoop_[step], getLiteral(f, step)});
  if (!logic::isLeastFixpoint(formulas_.getOp(f))) return;
  const logic::FormulaId goal = getExpansionRule(formulas_.getOp(f)) == ExpansionRule::Release
                                    ? formulas_.getFirstOperand(f)
                                    : formulas_.getLastOperand(f);
  std::vector<sat_solver::Literal> goalClause{~literal};
  for (std::size_t step = 0; step < length_; ++step) {
    const sat_solver::Literal goalAtStep = goalClause.emplace_back(solver_.createVariable());
    solver_.addClause({~goalAtStep, isInLoop_[step]});
    solver_.addClause({~goalAtStep, getLiteral(goal, step)});
  }
  solver_.addClause(goalClause);
}

PeriodicRun LassoEncoding::decodeLasso() const {
  PeriodicRun lasso{.steps = std::vector<std::vector<logic::AtomId>>(length_)};
  while (!solver_.isTrue(startsLoop_[lasso.loopStart])) ++lasso.loopStart;
  for (const auto& [key, literal] : literals_) {
    const auto [f, step] = key;
    if (formulas_.getOp(f) == logic::Op::Atom && step < length_ && solver_.isTrue(literal))
      lasso.steps[step].push_back(formulas_.getAtom(f));
  }
  for (std::vector<logic::AtomId>& atoms : lasso.steps) base::makeSet(atoms);
  return lasso;
}

}  // namespace tactus::detail::sat
