#include "bdd/operations.hpp"

#include <algorithm>
#include <utility>

#include "base/ids.hpp"

namespace tactus::detail::bdd {

Edge Operations::makeNode(Level level, Edge low, Edge high) {
  if (low == high) return low;
  if (getNodes().getFreeCount() == 0) [[unlikely]] {
    pushRoot(low);
    pushRoot(high);
    manager_.reclaimNodes();
    popRoots(2);
  }
  const bool isNegated = isComplemented(low);
  return negateIf(
      makeEdge(manager_.nodes_.findOrAdd(level, makeRegular(low), negateIf(high, isNegated))),
      isNegated);
}

inline Edge Operations::reuseOrMakeNode(Edge candidate, Level level, Edge low, Edge high) {
  return getNodes().getCofactors(candidate, level) == std::pair(low, high)
             ? candidate
             : makeNode(level, low, high);
}

inline void Operations::prefetchOperands(Operator op, Edge left, Edge right, Edge cube) const {
  const auto [first, second] = std::minmax(left, right);
  // A conjunction with false needs no lookup, and its key is mapped to one hot entry.
  getCache().prefetch({op, first, first == Edge::False ? first : second, cube});
  __builtin_prefetch(&getNodes().getNode(first));
  __builtin_prefetch(&getNodes().getNode(second));
}

Edge Operations::andExists(Edge left, Edge right, Edge cube) {
  return andExistsFrom(manager_.listCubeNodes(cube).data(), left, right);
}

Edge Operations::substitute(Edge function, const BddSubstitution& substitution) {
  return substituteAbove(substitution.getEndLevel(), function, substitution);
}

// NOLINTBEGIN(misc-no-recursion): one level for each variable

Edge Operations::applyAnd(Edge left, Edge right) {
  if (left > right) std::swap(left, right);
  if (left == Edge::True || left == right) return right;
  if (left == Edge::False || left == negate(right)) return Edge::False;
  const Key key(Operator::And, left, right);
  const Level level = std::min(getNodes().getLevel(left), getNodes().getLevel(right));
  const auto [leftLow, leftHigh] = getNodes().getCofactors(left, level);
  const auto [rightLow, rightHigh] = getNodes().getCofactors(right, level);
  prefetchOperands(Operator::And, leftLow, rightLow);
  prefetchOperands(Operator::And, leftHigh, rightHigh);
  if (const Edge* cached = getCache().find(key)) return *cached;
  manager_.countStep();
  const Edge low = pushRoot(applyAnd(leftLow, rightLow));
  const Edge high = applyAnd(leftHigh, rightHigh);
  popRoots(1);
  if (low == leftLow && high == leftHigh) return getCache().insert(key, left);
  if (low == rightLow && high == rightHigh) return getCache().insert(key, right);
  return getCache().insert(key, makeNode(level, low, high));
}

Edge Operations::applyXor(Edge left, Edge right) {
  const bool isNegated = isComplemented(left) != isComplemented(right);
  left = makeRegular(left);
  right = makeRegular(right);
  if (left > right) std::swap(left, right);
  if (left == right) return negateIf(Edge::False, isNegated);
  if (left == Edge::False) return negateIf(right, isNegated);
  const Key key(Operator::Xor, left, right);
  if (const Edge* cached = getCache().find(key)) return negateIf(*cached, isNegated);
  manager_.countStep();
  const Level level = std::min(getNodes().getLevel(left), getNodes().getLevel(right));
  const auto [leftLow, leftHigh] = getNodes().getCofactors(left, level);
  const auto [rightLow, rightHigh] = getNodes().getCofactors(right, level);
  const Edge low = pushRoot(applyXor(leftLow, rightLow));
  const Edge high = applyXor(leftHigh, rightHigh);
  popRoots(1);
  return negateIf(getCache().insert(key, makeNode(level, low, high)), isNegated);
}

Edge Operations::applyIte(Edge condition, Edge ifTrue, Edge ifFalse) {
  if (isComplemented(condition)) std::swap(ifTrue, ifFalse);
  condition = makeRegular(condition);
  if (condition == Edge::False) return ifFalse;
  if (makeRegular(ifTrue) == condition) ifTrue = negateIf(Edge::True, isComplemented(ifTrue));
  if (makeRegular(ifFalse) == condition) ifFalse = negateIf(Edge::False, isComplemented(ifFalse));
  if (ifTrue == ifFalse) return ifTrue;
  const bool isNegated = isComplemented(ifFalse);
  ifTrue = negateIf(ifTrue, isNegated);
  ifFalse = makeRegular(ifFalse);
  if (ifFalse == Edge::False) return negateIf(applyAnd(condition, ifTrue), isNegated);
  if (ifTrue == Edge::False) return negateIf(applyAnd(negate(condition), ifFalse), isNegated);
  if (ifTrue == Edge::True) return negateIf(applyOr(condition, ifFalse), isNegated);
  const Key key(Operator::Ite, condition, ifTrue, ifFalse);
  const Level level = std::min(
      {getNodes().getLevel(condition), getNodes().getLevel(ifTrue), getNodes().getLevel(ifFalse)});
  if (const Edge* cached = getCache().find(key)) return negateIf(*cached, isNegated);
  manager_.countStep();
  const auto [conditionLow, conditionHigh] = getNodes().getCofactors(condition, level);
  const auto [trueLow, trueHigh] = getNodes().getCofactors(ifTrue, level);
  const auto [falseLow, falseHigh] = getNodes().getCofactors(ifFalse, level);
  const Edge low = pushRoot(applyIte(conditionLow, trueLow, falseLow));
  const Edge high = applyIte(conditionHigh, trueHigh, falseHigh);
  popRoots(1);
  return negateIf(getCache().insert(key, makeNode(level, low, high)), isNegated);
}

Edge Operations::andExistsFrom(const CubeNode* next, Edge left, Edge right) {
  if (left > right) std::swap(left, right);
  if (left == Edge::False || left == negate(right)) return Edge::False;
  if (right == Edge::True) return right;
  if (left == right) left = Edge::True;
  const Level level = std::min(getNodes().getLevel(left), getNodes().getLevel(right));
  // An edge may skip thousands of variables.
  if (next->level < level) ++next;
  if (next->level < level)
    next = std::partition_point(next, &std::as_const(manager_.cubeNodes_).back(),
                                [&](CubeNode cubeNode) { return cubeNode.level < level; });
  if (next->cube == Edge::True) return applyAnd(left, right);
  const auto [leftLow, leftHigh] = getNodes().getCofactors(left, level);
  const auto [rightLow, rightHigh] = getNodes().getCofactors(right, level);
  const Edge cube = manager_.cubeNodes_[0].cube;
  prefetchOperands(Operator::AndExists, leftLow, rightLow, cube);
  prefetchOperands(Operator::AndExists, leftHigh, rightHigh, cube);
  const Key key(Operator::AndExists, left, right, cube);
  if (const Edge* cached = getCache().find(key)) return *cached;
  manager_.countStep();
  const bool isQuantified = next->level == level;
  const Edge low = andExistsFrom(next, leftLow, rightLow);
  // If `low` equals a high cofactor, that has no quantified variable, and so contains `high`.
  if (isQuantified && (low == Edge::True || low == leftHigh || low == rightHigh))
    return getCache().insert(key, low);
  pushRoot(low);
  const Edge high = pushRoot(andExistsFrom(next, leftHigh, rightHigh));
  const Edge result = isQuantified ? applyOr(low, high) : makeNode(level, low, high);
  popRoots(2);
  return getCache().insert(key, result);
}

bool Operations::intersects(Edge left, Edge right) {
  if (left > right) std::swap(left, right);
  if (left == Edge::False || left == negate(right)) return false;
  if (left == Edge::True || left == right) return true;
  const Key key(Operator::Intersects, left, right);
  const Level level = std::min(getNodes().getLevel(left), getNodes().getLevel(right));
  if (const Edge* cached = getCache().find(key)) return *cached == Edge::True;
  manager_.countStep();
  const auto [leftLow, leftHigh] = getNodes().getCofactors(left, level);
  const auto [rightLow, rightHigh] = getNodes().getCofactors(right, level);
  const bool result = intersects(leftLow, rightLow) || intersects(leftHigh, rightHigh);
  getCache().insert(key, negateIf(Edge::False, result));
  return result;
}

Edge Operations::restrict(Edge function, Edge careSet) {
  if (isTerminal(function) || isTerminal(careSet)) return function;
  if (makeRegular(function) == makeRegular(careSet))
    return negateIf(Edge::False, function == careSet);
  const bool isNegated = isComplemented(function);
  function = makeRegular(function);
  const Key key(Operator::Restrict, function, careSet);
  if (const Edge* cached = getCache().find(key)) return negateIf(*cached, isNegated);
  manager_.countStep();
  const Level level = std::min(getNodes().getLevel(function), getNodes().getLevel(careSet));
  const auto [functionLow, functionHigh] = getNodes().getCofactors(function, level);
  const auto [careLow, careHigh] = getNodes().getCofactors(careSet, level);
  Edge result{};
  if (careLow == Edge::False || careHigh == Edge::False) {
    result =
        careLow == Edge::False ? restrict(functionHigh, careHigh) : restrict(functionLow, careLow);
  } else if (functionLow == functionHigh) {
    result = restrict(function, pushRoot(applyOr(careLow, careHigh)));
    popRoots(1);
  } else {
    const Edge low = pushRoot(restrict(functionLow, careLow));
    const Edge high = restrict(functionHigh, careHigh);
    popRoots(1);
    result = reuseOrMakeNode(function, level, low, high);
  }
  return negateIf(getCache().insert(key, result), isNegated);
}

Edge Operations::substituteAbove(Level end, Edge function, const BddSubstitution& substitution) {
  const Node node = getNodes().getNode(function);
  if (node.level >= end) return function;
  const bool isNegated = isComplemented(function);
  function = makeRegular(function);
  const Key key(Operator::Substitute, function, Edge{substitution.id_});
  if (const Edge* cached = getCache().find(key)) return negateIf(*cached, isNegated);
  manager_.countStep();
  __builtin_prefetch(&getNodes().getNode(node.high));
  const Edge low = pushRoot(substituteAbove(end, node.low, substitution));
  const Edge high = pushRoot(substituteAbove(end, node.high, substitution));
  const Edge value = substitution.getValue(manager_.variablesByLevel_[node.level]);
  const Node valueNode = getNodes().getNode(value);
  const bool isLiteralOnTop =
      isTerminal(valueNode.low) && isTerminal(valueNode.high) &&
      valueNode.level < std::min(getNodes().getLevel(low), getNodes().getLevel(high));
  Edge result{};
  if (!isLiteralOnTop || isComplemented(value))
    result = applyIte(value, high, low);
  else if (valueNode.level == node.level)
    result = reuseOrMakeNode(function, node.level, low, high);
  else
    result = makeNode(valueNode.level, low, high);
  popRoots(2);
  return negateIf(getCache().insert(key, result), isNegated);
}

// NOLINTEND(misc-no-recursion)

}  // namespace tactus::detail::bdd
