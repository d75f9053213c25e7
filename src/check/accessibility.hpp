// How each epistemic operator derives its accessibility relation from those of its agents.
#pragma once

#include <cstdint>
#include <utility>

#include "logic/operators.hpp"

namespace tactus::detail::check {

enum class Accessibility : std::uint8_t {
  Union,
  Intersection,
  TransitiveClosure,  // of the union
  GreenStates,        // from every state, the states in which the agent is green
};

// `op` must be epistemic.
constexpr Accessibility getAccessibility(logic::Op op) {
  switch (op) {
    case logic::Op::Knows:
    case logic::Op::EverybodyKnows: return Accessibility::Union;
    case logic::Op::DistributedKnowledge: return Accessibility::Intersection;
    case logic::Op::CommonKnowledge: return Accessibility::TransitiveClosure;
    case logic::Op::Deontic: return Accessibility::GreenStates;
    case logic::Op::True:
    case logic::Op::False:
    case logic::Op::Atom:
    case logic::Op::Not:
    case logic::Op::And:
    case logic::Op::Or:
    case logic::Op::Xor:
    case logic::Op::Implies:
    case logic::Op::Iff:
    case logic::Op::Next:
    case logic::Op::Eventually:
    case logic::Op::Always:
    case logic::Op::Until:
    case logic::Op::Release:
    case logic::Op::WeakUntil:
    case logic::Op::StrongRelease:
    case logic::Op::WeakNext:
    case logic::Op::Yesterday:
    case logic::Op::WeakYesterday:
    case logic::Op::Once:
    case logic::Op::Historically:
    case logic::Op::Since:
    case logic::Op::Triggered:
    case logic::Op::Postpone:
    case logic::Op::Strategic:
    case logic::Op::DualStrategic:
    case logic::Op::AllPaths:
    case logic::Op::SomePath:
    case logic::Op::Box:
    case logic::Op::Diamond: break;
  }
  std::unreachable();
}

}  // namespace tactus::detail::check
