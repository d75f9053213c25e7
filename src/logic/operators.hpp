// The one table of operators: their arity, class and dual, and how each syntax writes them.
//
// Switches over `Op` are exhaustive and have no `default`, so a new operator does not compile until
// it has a row here and each algorithm handles it. Nothing depends on the order of the enumerators.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "tactus/syntax.hpp"

namespace tactus::detail::logic {

enum class Op : std::uint8_t {
  True,
  False,
  Atom,
  Not,
  And,
  Or,
  Xor,
  Implies,
  Iff,
  Next,
  Eventually,
  Always,
  Until,
  Release,
  WeakUntil,
  StrongRelease,
  WeakNext,       // wX: as X, but true at the last step of a finite trace
  Yesterday,      // Y: false at the first step
  WeakYesterday,  // Z: true at the first step
  Once,
  Historically,
  Since,
  Triggered,
  Postpone,       // X over a deferred eventuality; occurs only in unfoldings
  Strategic,      // <<A>>
  DualStrategic,  // [[A]]
  AllPaths,       // A
  SomePath,       // E
  Box,
  Diamond,
  Knows,
  EverybodyKnows,
  DistributedKnowledge,
  CommonKnowledge,
  Deontic,  // O{a}: true in every green state of the agent
};

enum class Arity : std::uint8_t { Nullary, Unary, Binary, Variadic };

enum class OperatorClass : std::uint8_t {
  Propositional,
  Next,
  LeastFixpoint,
  GreatestFixpoint,
  Past,
  Strategic,
  PathQuantifier,
  Modal,
  Epistemic,
};

// A greater level binds more tightly.
struct Precedence {
  int level;
  bool isRightAssociative = false;
};

inline constexpr Precedence kListPrecedence{0};
inline constexpr Precedence kPrefixPrecedence{9};

// How one syntax writes an operator.
struct Notation {
  // Separated by spaces, and empty if the syntax lacks the operator. The first is printed. An
  // underscore marks the position of a list of agents.
  std::string_view spellings = {};
  Precedence precedence = kPrefixPrecedence;
  // The one spelling is the operator only where an atom cannot stand, and only as a whole word.
  bool isContextual = false;
};

inline constexpr std::size_t kSyntaxCount = 4;

struct OperatorInfo {
  Arity arity = Arity::Nullary;
  OperatorClass operatorClass = OperatorClass::Propositional;
  std::optional<Op> dual = {};  // for the operators that negation maps to one operator
  std::array<Notation, kSyntaxCount> notations = {};  // by `Syntax`
  std::string_view constructor = {};                  // in haskell-verifier

  [[nodiscard]] constexpr const Notation& getNotation(Syntax syntax) const {
    return notations[std::to_underlying(syntax)];
  }
};

// The row of `op`, or none if the value is no enumerator.
consteval std::optional<OperatorInfo> describeOperator(Op op) {
  using enum Arity;
  using enum OperatorClass;
  using Row = OperatorInfo;
  const auto left = [](int level) { return Precedence{level, false}; };
  const auto right = [](int level) { return Precedence{level, true}; };
  const auto contextual = [](std::string_view word, Precedence precedence = kPrefixPrecedence) {
    return std::array<Notation, kSyntaxCount>{{{word, precedence, true}}};
  };
  // clang-format off
  switch (op) {
    // Notations, in order: Tactus, Spot, tatl, TATL.
    case Op::Atom: return Row{Nullary, Propositional, {}, {}, "Variable"};
    case Op::True: return Row{Nullary, Propositional, Op::False,
        {{{"true 1 ⊤"}, {"true 1"}}}, "Constant"};
    case Op::False: return Row{Nullary, Propositional, Op::True,
        {{{"false 0 ⊥"}, {"false 0"}}}};
    case Op::Not: return Row{Unary, Propositional, {},
        {{{"~ ! ¬"}, {"! ~ ¬"}, {"~ !"}, {"~"}}}, "Not"};
    case Op::And: return Row{Variadic, Propositional, Op::Or,
        {{{"& && /\\ ∧", left(5)}, {"& && /\\ * ∧ ∩", left(5)},
          {"&", left(2)}, {"/\\ &&", left(6)}}}, "And"};
    case Op::Or: return Row{Variadic, Propositional, Op::And,
        {{{"| || \\/ ∨", left(4)}, {"| || \\/ + ∨ ∪", left(3)},
          {"|", left(2)}, {"\\/ ||", left(5)}}}, "Or"};
    case Op::Xor: return Row{Binary, Propositional, {},
        {{{"xor ^", left(4)}, {"xor ^ ⊕", left(4)}}}};
    case Op::Implies: return Row{Binary, Propositional, {},
        {{{"-> => →", right(3)}, {"-> --> => → ⟶ ⇒ ⟹", right(2)},
          {"->", left(2)}, {"->", left(4)}}}, "IfElse"};
    case Op::Iff: return Row{Binary, Propositional, {},
        {{{"<-> <=> ↔", left(2)}, {"<-> <--> <=> ↔ ⇔", right(2)}, {}, {"<->", right(3)}}}};
    case Op::Next: return Row{Unary, Next, Op::Next,
        {{{"X ○"}, {"X () ○ ◯ Ⓧ"}, {"X"}, {"X"}}}};
    case Op::Postpone: return Row{Unary, Next};
    case Op::Eventually: return Row{Unary, LeastFixpoint, Op::Always,
        {{{"F ◇"}, {"F <> ◇ ⋄ ♢"}, {"F"}, {"F"}}}};
    case Op::Always: return Row{Unary, GreatestFixpoint, Op::Eventually,
        {{{"G □"}, {"G [] □ ⬜ ◻"}, {"G"}, {"G"}}}};
    case Op::Until: return Row{Binary, LeastFixpoint, Op::Release,
        {{{"U", right(6)}, {"U", right(6)}, {"U", left(2)}, {"U", left(2)}}}, "Until"};
    case Op::Release: return Row{Binary, GreatestFixpoint, Op::Until,
        {{{"R V", right(6)}, {"R V", right(6)}, {"R", left(2)}, {"R", left(2)}}}};
    case Op::WeakUntil: return Row{Binary, GreatestFixpoint, Op::StrongRelease,
        {{{"W", right(6)}, {"W", right(6)}}}};
    case Op::StrongRelease: return Row{Binary, LeastFixpoint, Op::WeakUntil,
        {{{"M", right(6)}, {"M", right(6)}}}};
    case Op::WeakNext: return Row{Unary, Next, Op::Next, contextual("wX")};
    case Op::Yesterday: return Row{Unary, Past, Op::WeakYesterday, contextual("Y")};
    case Op::WeakYesterday: return Row{Unary, Past, Op::Yesterday, contextual("Z")};
    case Op::Once: return Row{Unary, Past, Op::Historically, contextual("O")};
    case Op::Historically: return Row{Unary, Past, Op::Once, contextual("H")};
    case Op::Since: return Row{Binary, Past, Op::Triggered, contextual("S", right(6))};
    case Op::Triggered: return Row{Binary, Past, Op::Since, contextual("T", right(6))};
    case Op::Strategic: return Row{Unary, Strategic, Op::DualStrategic,
        {{{"<<_>> ⟨⟨_⟩⟩"}, {}, {"<<_>>"}, {"<<_>>"}}}};
    case Op::DualStrategic: return Row{Unary, Strategic, Op::Strategic,
        {{{"[[_]]"}, {}, {"[[_]]"}, {"[[_]]"}}}};
    case Op::AllPaths: return Row{Unary, PathQuantifier, Op::SomePath, {{{"A"}, {}, {"A"}}}};
    case Op::SomePath: return Row{Unary, PathQuantifier, Op::AllPaths, {{{"E"}, {}, {"E"}}}};
    case Op::Box: return Row{Unary, Modal, Op::Diamond, {{{"Box"}}}};
    case Op::Diamond: return Row{Unary, Modal, Op::Box, {{{"Diamond"}}}};
    case Op::Knows: return Row{Unary, Epistemic, {}, {{{"K{_}"}}}};
    case Op::EverybodyKnows: return Row{Unary, Epistemic, {}, {{{"EK{_}"}}}};
    case Op::DistributedKnowledge: return Row{Unary, Epistemic, {}, {{{"DK{_}"}}}};
    case Op::CommonKnowledge: return Row{Unary, Epistemic, {}, {{{"CK{_}"}}}};
    case Op::Deontic: return Row{Unary, Epistemic, {}, {{{"O{_}"}}}};
  }
  // clang-format on
  return std::nullopt;
}

inline constexpr std::size_t kOperatorCount = []() consteval {
  std::size_t count = 0;
  while (describeOperator(static_cast<Op>(count))) ++count;
  return count;
}();

inline constexpr auto kOperatorTable = []() consteval {
  std::array<OperatorInfo, kOperatorCount> table;
  for (std::size_t i = 0; i < kOperatorCount; ++i)
    table[i] = describeOperator(static_cast<Op>(i)).value_or(OperatorInfo());
  return table;
}();

constexpr const OperatorInfo& getOperatorInfo(Op op) {
  return kOperatorTable[std::to_underlying(op)];
}

constexpr bool hasClass(Op op, OperatorClass operatorClass) {
  return getOperatorInfo(op).operatorClass == operatorClass;
}
constexpr bool isJunction(Op op) {
  return op == Op::And || op == Op::Or;
}
constexpr bool isInfix(Op op) {
  return getOperatorInfo(op).arity == Arity::Binary || isJunction(op);
}
constexpr bool isLeastFixpoint(Op op) {
  return hasClass(op, OperatorClass::LeastFixpoint);
}
constexpr bool isGreatestFixpoint(Op op) {
  return hasClass(op, OperatorClass::GreatestFixpoint);
}
constexpr bool isPast(Op op) {
  return hasClass(op, OperatorClass::Past);
}
constexpr bool isTemporal(Op op) {
  return hasClass(op, OperatorClass::Next) || isLeastFixpoint(op) || isGreatestFixpoint(op) ||
         isPast(op);
}
// Whether `op` refers to one other step, so that its bound is one number.
constexpr bool isShift(Op op) {
  return hasClass(op, OperatorClass::Next) || op == Op::Yesterday || op == Op::WeakYesterday;
}
// Whether the temporal operator `op` is false unless the trace has a step that fulfils it.
constexpr bool isStrong(Op op) {
  return isLeastFixpoint(op) || op == Op::Next || op == Op::Yesterday || op == Op::Once ||
         op == Op::Since;
}
constexpr bool isStrategic(Op op) {
  return hasClass(op, OperatorClass::Strategic);
}
constexpr bool isModal(Op op) {
  return hasClass(op, OperatorClass::Modal);
}
constexpr bool isQuantifier(Op op) {
  return isStrategic(op) || hasClass(op, OperatorClass::PathQuantifier) || isModal(op);
}
constexpr bool isEpistemic(Op op) {
  return hasClass(op, OperatorClass::Epistemic);
}

// Whether the fixpoint operator `op` unfolds to a disjunction, as U does, or to a conjunction, as R
// does.
constexpr bool hasDisjunctiveUnfolding(Op op) {
  switch (op) {
    case Op::Eventually:
    case Op::Until:
    case Op::WeakUntil: return true;
    case Op::Always:
    case Op::Release:
    case Op::StrongRelease: return false;
    case Op::True:
    case Op::False:
    case Op::Atom:
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Implies:
    case Op::Iff:
    case Op::Next:
    case Op::Postpone:
    case Op::Strategic:
    case Op::DualStrategic:
    case Op::AllPaths:
    case Op::SomePath:
    case Op::Box:
    case Op::Diamond:
    case Op::WeakNext:
    case Op::Yesterday:
    case Op::WeakYesterday:
    case Op::Once:
    case Op::Historically:
    case Op::Since:
    case Op::Triggered:
    case Op::Knows:
    case Op::EverybodyKnows:
    case Op::DistributedKnowledge:
    case Op::CommonKnowledge:
    case Op::Deontic: break;
  }
  std::unreachable();
}

// The operator that negation turns `op` into. `op` must have a dual.
constexpr Op getDual(Op op) {
  return getOperatorInfo(op).dual.value_or(op);
}

}  // namespace tactus::detail::logic
