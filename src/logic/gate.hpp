// The operators of a Boolean circuit: those that a propositional formula in negation normal form
// has.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "logic/operators.hpp"

namespace tactus::detail::logic {

enum class Gate : std::uint8_t { True, False, Atom, Not, And, Or };

constexpr Gate toGate(Op op) {
  switch (op) {
    case Op::True: return Gate::True;
    case Op::False: return Gate::False;
    case Op::Atom: return Gate::Atom;
    case Op::Not: return Gate::Not;
    case Op::And: return Gate::And;
    case Op::Or: return Gate::Or;
    case Op::Xor:
    case Op::Implies:
    case Op::Iff:
    case Op::Next:
    case Op::Eventually:
    case Op::Always:
    case Op::Until:
    case Op::Release:
    case Op::WeakUntil:
    case Op::StrongRelease:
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
  throw std::logic_error("a circuit has an operator other than Not, And and Or");
}

}  // namespace tactus::detail::logic
