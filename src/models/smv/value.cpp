#include "models/smv/value.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <tuple>

namespace tactus::detail::models::smv {

Value ValueOperators::makeRange(std::int64_t first, std::int64_t last) {
  if (first > last) throw TypeError{std::format("the range {}..{} is empty", first, last)};
  Value range(makeInteger(first));
  range.alternatives[0].extent = last - first;
  range.isSet = true;
  return range;
}

Scalar ValueOperators::toScalar(Value value) {
  if (value.isSet || value.isArray()) {
    throw TypeError{
        std::format("expected a single value, found {}", value.isSet ? "a set" : "an array")};
  }
  // The guards exclude each other, so a balanced tree of selections will do.
  std::vector<Alternative>& parts = value.alternatives;
  for (std::size_t stride = 1; stride < parts.size(); stride *= 2) {
    for (std::size_t i = 0; i + stride < parts.size(); i += 2 * stride) {
      budget_.poll();
      parts[i].scalar = select(parts[i].guard, parts[i].scalar, parts[i + stride].scalar);
      parts[i].guard = graph_.makeOr(parts[i].guard, parts[i + stride].guard);
    }
  }
  return std::move(parts[0].scalar);
}

void ValueOperators::addGuarded(Value& value, aig::Literal guard, Value added) {
  if (value.alternatives.empty() && !value.isArray()) {
    value.elements.resize(added.elements.size());
    value.firstIndex = added.firstIndex;
  }
  if (value.elements.size() != added.elements.size() || value.firstIndex != added.firstIndex)
    throw TypeError{"these values are not arrays with the same indices"};
  for (std::size_t i = 0; i < added.elements.size(); ++i)
    addGuarded(value.elements[i], guard, std::move(added.elements[i]));
  value.isSet |= added.isSet;
  for (Alternative& alternative : added.alternatives) {
    budget_.poll();
    alternative.guard = graph_.makeAnd(guard, alternative.guard);
    value.alternatives.push_back(std::move(alternative));
  }
}

Value ValueOperators::mergeAlternatives(Value value) {
  for (Value& element : value.elements) element = mergeAlternatives(std::move(element));
  if (value.isArray()) return value;
  if (!value.isSet) return Value(toScalar(std::move(value)));
  using Key = std::tuple<Scalar::Type, aig::BitVector, aig::Literal, decltype(Scalar::symbols),
                         std::int64_t>;
  std::map<Key, std::size_t> indices;
  for (Alternative& alternative : std::exchange(value.alternatives, {})) {
    const Scalar& scalar = alternative.scalar;
    const auto [entry, isNew] = indices.try_emplace(
        {scalar.type, scalar.bits, scalar.isInteger, scalar.symbols, alternative.extent},
        value.alternatives.size());
    if (isNew) {
      value.alternatives.push_back(std::move(alternative));
    } else {
      aig::Literal& guard = value.alternatives[entry->second].guard;
      guard = graph_.makeOr(guard, alternative.guard);
    }
  }
  return value;
}

aig::Literal ValueOperators::isMember(std::string_view token, const Scalar& scalar,
                                      const Value& set) {
  aig::Literal isFound = aig::Literal::False;
  for (const auto& [guard, member, extent] : set.alternatives) {
    budget_.poll();
    aig::Literal matches = compare(token, scalar, member);
    if (extent > 0) matches = isBetween(scalar, member.minValue, member.minValue + extent);
    isFound = graph_.makeOr(isFound, graph_.makeAnd(guard, matches));
  }
  return isFound;
}

aig::Literal ValueOperators::isSubset(std::string_view token, const Value& subset,
                                      const Value& set) {
  if (subset.isArray() || set.isArray())
    throw TypeError{std::format("'{}' cannot combine an array with this value", token)};
  aig::Literal holds = aig::Literal::True;
  for (const auto& [guard, scalar, extent] : subset.alternatives) {
    aig::Literal isContained = isMember(token, scalar, set);
    const auto coversRange = [&](const Alternative& range) {
      return range.guard == aig::Literal::True && range.extent > 0 &&
             range.scalar.minValue <= scalar.minValue &&
             scalar.minValue + extent <= range.scalar.minValue + range.extent;
    };
    // From the last value down, which is the one that usually ends the loop.
    for (std::int64_t offset = std::ranges::any_of(set.alternatives, coversRange) ? 0 : extent;
         offset > 0 && isContained != aig::Literal::False; --offset) {
      isContained =
          graph_.makeAnd(isContained, isMember(token, makeInteger(scalar.minValue + offset), set));
    }
    holds = graph_.makeAnd(holds, graph_.makeOr(~guard, isContained));
  }
  return holds;
}

}  // namespace tactus::detail::models::smv
