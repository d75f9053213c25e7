// The meaning of FRETish on infinite traces (Giannakopoulou, Pressburger, Mavridou and Schumann,
// "Generation of formal requirements from structured natural language"). A scope is a set of
// intervals, a condition selects triggers in each, and a timing says when the response follows.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "logic/formula.hpp"

namespace tactus::detail::english {

// An expression with its source text.
struct FretExpression {
  logic::FormulaId formula = logic::kTrue;
  std::string text = {};
};

struct FretRequirement {
  enum class Scope : std::uint8_t {
    Global,
    In,
    NotIn,
    Before,
    After,
    OnlyIn,
    OnlyBefore,
    OnlyAfter
  };
  // `Edge` is each step at which the condition becomes true, and `Level` each at which it is.
  enum class Trigger : std::uint8_t { Start, Edge, Level };
  enum class Timing : std::uint8_t {
    Eventually,
    Immediately,
    Next,
    Finally,
    Always,
    Never,
    Within,
    For,
    After,
    Until,
    Before,
  };

  Scope scope = Scope::Global;
  FretExpression mode;
  Trigger trigger = Trigger::Start;
  FretExpression condition;
  Timing timing = Timing::Eventually;
  std::uint32_t stepCount = 0;
  FretExpression stop;
  FretExpression response;
};

// Each holds at the first or last step of an interval of the scope.
logic::FormulaId buildIntervalStart(logic::FormulaManager& formulas, const FretRequirement& fret);
logic::FormulaId buildIntervalEnd(logic::FormulaManager& formulas, const FretRequirement& fret);

// The window operator `op` over the distances from 0 to `count` - 1, which may be none.
logic::FormulaId makeWindow(logic::FormulaManager& formulas, logic::Op op, std::uint32_t count,
                            logic::FormulaId f);

logic::FormulaId translateFret(logic::FormulaManager& formulas, const FretRequirement& fret);
// Holds on the runs that have a trigger in the scope.
logic::FormulaId buildFretTrigger(logic::FormulaManager& formulas, const FretRequirement& fret);
// The meaning in plain words.
std::string describeFret(const FretRequirement& fret);

}  // namespace tactus::detail::english
