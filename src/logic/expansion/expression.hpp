// The syntax tree of parameterised formulas, which TLSF and the definitions of formula files share.
#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

#include "base/interning.hpp"
#include "logic/operators.hpp"

namespace tactus::detail::logic {

enum class NameId : std::uint32_t {};

struct Expression {
  enum class Kind : std::uint8_t {
    Number,
    Name,
    QuotedName,
    Fragment,  // `source` is a formula, which is parsed each time that it is expanded
    Call,      // of the definition `name`
    Index,
    Logical,   // `op` of the operands
    Repeated,  // `op` over the steps from the first operand to the second, with the shift `shift`
    Cases,     // a guard, which is null for `otherwise`, and a value, for each case
    Match,     // a formula and a pattern
    Wildcard,
    Iteration,  // binders and conditions, then the body; `reduction` and `op` combine the instances
    Binder,     // `name` ranges over the operand
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Member,
    Set,
    Range,  // the first element, optionally the second, and the bound
    Union,
    Intersection,
    Difference,
    Subsets,
    SetSize,
    Minimum,
    Maximum,
    BusSize,
  };

  Kind kind = Kind::Number;
  Op op = Op::True;
  Op shift = Op::Next;
  Kind reduction = Kind::Logical;
  NameId name = {};
  std::int64_t number = 0;  // of an iteration, its line
  std::vector<const Expression*> operands = {};
  std::string_view source = {};
};

struct Definition {
  std::vector<NameId> parameters;
  const Expression* body = nullptr;
};

// What has been parsed of one text.
struct SyntaxTree {
  std::string_view text;
  base::NameTable<NameId> names = {};
  std::deque<Expression> expressions = {};
  base::HashMap<NameId, Definition> definitions = {};
};

}  // namespace tactus::detail::logic
