// The values of SMV expressions: a scalar, a set of scalars or an array.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "models/smv/scalar.hpp"

namespace tactus::detail::models::smv {

// A value that an expression takes, or that a set contains, where `guard` holds.
struct Alternative {
  aig::Literal guard;
  Scalar scalar;
  std::int64_t extent = 0;  // a range also has this many integers after the constant `scalar`
};

// A `case` keeps its alternatives apart until an operator needs one scalar. An assignment of it is
// then a disjunction over the cases, whose BDDs are smaller than those of the multiplexed bits.
struct Value {
  Value() = default;
  explicit Value(Scalar scalar) { alternatives.push_back({aig::Literal::True, std::move(scalar)}); }

  [[nodiscard]] bool isArray() const { return !elements.empty(); }

  std::vector<Alternative> alternatives;  // unless it is a set, the guards exclude each other
  bool isSet = false;
  std::vector<Value> elements;
  std::int64_t firstIndex = 0;
};

// Each function throws `TypeError` for operands that its operator does not take.
class ValueOperators : public ScalarOperators {
 public:
  ValueOperators(aig::Graph& graph, base::Budget& budget)
      : ScalarOperators(graph), graph_(graph), budget_(budget) {}

  static Value makeRange(std::int64_t first, std::int64_t last);
  Scalar toScalar(Value value);
  // Adds the alternatives of `added` to `value`, where `guard` holds. `value` may be empty.
  void addGuarded(Value& value, aig::Literal guard, Value added);
  // An equivalent value in which no scalar occurs twice.
  Value mergeAlternatives(Value value);
  // Whether each member of `subset` is one of `set`. `token` names the operator in errors.
  aig::Literal isSubset(std::string_view token, const Value& subset, const Value& set);

 private:
  aig::Literal isMember(std::string_view token, const Scalar& scalar, const Value& set);

  aig::Graph& graph_;
  base::Budget& budget_;
};

}  // namespace tactus::detail::models::smv
