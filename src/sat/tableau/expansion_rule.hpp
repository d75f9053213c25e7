// The tableau's expansion rule for each operator. This is the one place where the solver lists the
// operators, so a new one does not compile until it has a rule here or is excluded.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "logic/formula.hpp"

namespace tactus::detail::sat {

enum class ExpansionRule : std::uint8_t {
  True,
  False,
  Atom,
  Not,
  And,
  Or,
  Next,
  Postpone,
  Until,    // a fixpoint that its last operand ends: F, U and W
  Release,  // a fixpoint that its first operand ends: R and M
  Always,
  Strategic,
};

// `op` must be an operator of ATL* in negation normal form.
constexpr ExpansionRule getExpansionRule(logic::Op op) {
  switch (op) {
    case logic::Op::True: return ExpansionRule::True;
    case logic::Op::False: return ExpansionRule::False;
    case logic::Op::Atom: return ExpansionRule::Atom;
    case logic::Op::Not: return ExpansionRule::Not;
    case logic::Op::And: return ExpansionRule::And;
    case logic::Op::Or: return ExpansionRule::Or;
    case logic::Op::Next: return ExpansionRule::Next;
    case logic::Op::Postpone: return ExpansionRule::Postpone;
    case logic::Op::Eventually:
    case logic::Op::Until:
    case logic::Op::WeakUntil: return ExpansionRule::Until;
    case logic::Op::Release:
    case logic::Op::StrongRelease: return ExpansionRule::Release;
    case logic::Op::Always: return ExpansionRule::Always;
    case logic::Op::Strategic:
    case logic::Op::DualStrategic: return ExpansionRule::Strategic;
    case logic::Op::Xor:
    case logic::Op::Implies:
    case logic::Op::Iff:
    case logic::Op::AllPaths:
    case logic::Op::SomePath:
    case logic::Op::Box:
    case logic::Op::Diamond:
    case logic::Op::WeakNext:
    case logic::Op::Yesterday:
    case logic::Op::WeakYesterday:
    case logic::Op::Once:
    case logic::Op::Historically:
    case logic::Op::Since:
    case logic::Op::Triggered:
    case logic::Op::Knows:
    case logic::Op::EverybodyKnows:
    case logic::Op::DistributedKnowledge:
    case logic::Op::CommonKnowledge:
    case logic::Op::Deontic: break;
  }
  throw std::logic_error("getExpansionRule: `op` is not in the negation normal form of ATL*");
}

}  // namespace tactus::detail::sat
