#include "bdd/bdd.hpp"

#include <algorithm>
#include <ranges>

#include "base/ids.hpp"
#include "bdd/operations.hpp"

namespace tactus::detail::bdd {

void Bdd::retain() const {
  ++manager_->nodes_[getNodeIndex(edge_)].references;
}

void Bdd::release() const {
  --manager_->nodes_[getNodeIndex(edge_)].references;
}

Bdd Bdd::conjoin(Edge left, const Bdd& other, Edge right, bool isNegated) const {
  if (left == Edge::False || right == Edge::True) return {manager_, negateIf(left, isNegated)};
  if (isTerminal(left) || isTerminal(right)) return {other.manager_, negateIf(right, isNegated)};
  return manager_->runOperation(
      [&] { return negateIf(Operations(*manager_).applyAnd(left, right), isNegated); });
}

Bdd Bdd::operator&(const Bdd& other) const {
  return conjoin(edge_, other, other.edge_, false);
}

Bdd Bdd::operator|(const Bdd& other) const {
  return conjoin(negate(edge_), other, negate(other.edge_), true);
}

Bdd Bdd::operator-(const Bdd& other) const {
  return conjoin(edge_, other, negate(other.edge_), false);
}

Bdd Bdd::operator^(const Bdd& other) const {
  if (isConstant()) return isTrue() ? ~other : other;
  return manager_->runOperation([&] { return Operations(*manager_).applyXor(edge_, other.edge_); });
}

Bdd Bdd::ite(const Bdd& ifTrue, const Bdd& ifFalse) const {
  if (isConstant()) return isTrue() ? ifTrue : ifFalse;
  return manager_->runOperation(
      [&] { return Operations(*manager_).applyIte(edge_, ifTrue.edge_, ifFalse.edge_); });
}

bool Bdd::intersects(const Bdd& other) const {
  if (isConstant() || other.isConstant()) return !isFalse() && !other.isFalse();
  return manager_
      ->runOperation([&] {
        return negateIf(Edge::False, Operations(*manager_).intersects(edge_, other.edge_));
      })
      .isTrue();
}

Bdd Bdd::andExists(const Bdd& other, const Bdd& variables) const {
  if (variables.isTrue() || (isConstant() && other.isConstant())) return *this & other;
  Manager& manager = *variables.manager_;
  return manager.runOperation(
      [&] { return Operations(manager).andExists(edge_, other.edge_, variables.edge_); });
}

Bdd Bdd::restrict(const Bdd& careSet) const {
  if (isConstant()) return *this;
  return manager_->runOperation(
      [&] { return Operations(*manager_).restrict(edge_, careSet.edge_); });
}

BddVariable Bdd::getTopVariable() const {
  return manager_->variablesByLevel_[manager_->nodes_.getLevel(edge_)];
}

Bdd Bdd::getLow() const {
  return {manager_, negateIf(manager_->nodes_.getNode(edge_).low, isComplemented(edge_))};
}

Bdd Bdd::getHigh() const {
  return {manager_, negateIf(manager_->nodes_.getNode(edge_).high, isComplemented(edge_))};
}

std::vector<BddVariable> Bdd::computeSupport() const {
  if (isConstant()) return {};
  std::vector<BddVariable> variables;
  std::vector<bool> isListed(manager_->variablesByLevel_.size());
  for (const NodeIndex index : manager_->nodes_.collectDescendants(edge_)) {
    const Level level = manager_->nodes_[index].level;
    if (!isListed[level]) variables.push_back(manager_->variablesByLevel_[level]);
    isListed[level] = true;
  }
  std::ranges::sort(variables);
  return variables;
}

std::size_t Bdd::countNodes() const {
  return isConstant() ? 0 : manager_->nodes_.collectDescendants(edge_).size();
}

bool Bdd::evaluate(const BddValuation& values) const {
  Edge edge = edge_;
  while (!isTerminal(edge)) {
    const Level level = manager_->nodes_.getLevel(edge);
    const auto [low, high] = manager_->nodes_.getCofactors(edge, level);
    edge = values[base::toIndex(manager_->variablesByLevel_[level])] ? high : low;
  }
  return edge == Edge::True;
}

void Bdd::repairValuation(BddValuation& values) const {
  for (Edge edge = edge_; !isTerminal(edge);) {
    const Level level = manager_->nodes_.getLevel(edge);
    const auto [low, high] = manager_->nodes_.getCofactors(edge, level);
    const std::size_t variable = base::toIndex(manager_->variablesByLevel_[level]);
    if ((values[variable] ? high : low) == Edge::False) values[variable].flip();
    edge = values[variable] ? high : low;
  }
}

BddSubstitution::BddSubstitution(Manager& manager, BddAssignments assignments)
    : manager_(&manager),
      assignments_(std::move(assignments)),
      id_(manager.createSubstitutionId()) {
  if (assignments_.empty()) return;
  const auto [first, last] = std::ranges::minmax(std::views::keys(assignments_));
  firstVariable_ = base::toIndex(first);
  values_.assign(manager.literals_.begin() + static_cast<std::ptrdiff_t>(first),
                 manager.literals_.begin() + static_cast<std::ptrdiff_t>(last) + 1);
  for (const auto& [variable, value] : assignments_)
    values_[base::toIndex(variable) - firstVariable_] = value.edge_;
}

Edge BddSubstitution::getValue(BddVariable variable) const {
  const std::size_t index = base::toIndex(variable) - firstVariable_;
  return index < values_.size() ? values_[index] : manager_->literals_[base::toIndex(variable)];
}

Level BddSubstitution::getEndLevel() const {
  if (reorderingCount_ != manager_->getReorderingCount()) {
    reorderingCount_ = manager_->getReorderingCount();
    endLevel_ = 0;
    for (const BddVariable variable : std::views::keys(assignments_))
      endLevel_ = std::max(endLevel_, manager_->getLevel(variable) + 1);
  }
  return endLevel_;
}

Bdd BddSubstitution::operator()(const Bdd& function) const {
  if (assignments_.empty() || function.isConstant()) return function;
  return manager_->runOperation(
      [&] { return Operations(*manager_).substitute(function.edge_, *this); });
}

}  // namespace tactus::detail::bdd
