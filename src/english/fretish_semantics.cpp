#include "english/fretish_semantics.hpp"

#include <array>
#include <format>
#include <utility>

#include "logic/formula_builder.hpp"

namespace tactus::detail::english {
namespace {

using FretScope = FretRequirement::Scope;
using FretTiming = FretRequirement::Timing;

class FretTranslator {
 public:
  FretTranslator(logic::FormulaManager& formulas, const FretRequirement& fret)
      : formulas_(formulas), fret_(fret), end_(buildIntervalEnd(formulas, fret)) {}

  // `obligation` holds at each trigger.
  logic::FormulaId applyScope(logic::FormulaId obligation) {
    const logic::FormulaId body = applyCondition(obligation);
    const logic::FormulaId mode = fret_.mode.formula;
    switch (fret_.scope) {
      case FretScope::Global:
      case FretScope::OnlyAfter: return body;
      case FretScope::In: return requireAtEachStart(mode, body);
      case FretScope::NotIn:
      case FretScope::OnlyIn: return requireAtEachStart(negate(mode), body);
      case FretScope::Before: return disjoin(mode, body);
      case FretScope::After: return requireAfterFirstEnd(mode, body);
      case FretScope::OnlyBefore: break;
    }
    return make(logic::Op::WeakUntil, negate(mode), make(logic::Op::And, mode, body));
  }

  logic::FormulaId translate() {
    const logic::FormulaId response = fret_.response.formula;
    const bool isInvariant =
        fret_.trigger == FretRequirement::Trigger::Start &&
        (fret_.timing == FretTiming::Always || fret_.timing == FretTiming::Never);
    if (isInvariant && fret_.scope == FretScope::In) {
      return make(logic::Op::Always,
                  imply(fret_.mode.formula,
                        fret_.timing == FretTiming::Never ? negate(response) : response));
    }
    return applyScope(fret_.scope >= FretScope::OnlyIn ? applyDualTiming(response)
                                                       : applyTiming(fret_.timing, response));
  }

 private:
  template <class... Operands>
  logic::FormulaId make(logic::Op op, Operands... operands) {
    return formulas_.make(op, {operands...});
  }
  logic::FormulaId negate(logic::FormulaId f) { return logic::makeNot(formulas_, f); }
  logic::FormulaId disjoin(logic::FormulaId a, logic::FormulaId b) {
    return logic::makeOr(formulas_, a, b);
  }
  logic::FormulaId conjoin(logic::FormulaId a, logic::FormulaId b) {
    return logic::makeAnd(formulas_, a, b);
  }
  logic::FormulaId imply(logic::FormulaId a, logic::FormulaId b) {
    return make(logic::Op::Implies, a, b);
  }
  logic::FormulaId requireUntilEnd(logic::FormulaId f) {
    return end_ == logic::kFalse ? make(logic::Op::Always, f) : make(logic::Op::Release, end_, f);
  }

  logic::FormulaId requireAtEachStart(logic::FormulaId mode, logic::FormulaId body) {
    return make(logic::Op::And, imply(mode, body),
                make(logic::Op::Always, imply(conjoin(negate(mode), make(logic::Op::Next, mode)),
                                              make(logic::Op::Next, body))));
  }

  logic::FormulaId requireAfterFirstEnd(logic::FormulaId mode, logic::FormulaId body) {
    const logic::FormulaId end = conjoin(mode, make(logic::Op::Next, negate(mode)));
    return make(logic::Op::WeakUntil, negate(end),
                make(logic::Op::And, end, make(logic::Op::Next, body)));
  }

  logic::FormulaId applyCondition(logic::FormulaId obligation) {
    const logic::FormulaId condition = fret_.condition.formula;
    if (fret_.trigger == FretRequirement::Trigger::Start) return obligation;
    if (fret_.trigger == FretRequirement::Trigger::Level)
      return requireUntilEnd(imply(condition, obligation));
    const logic::FormulaId edge =
        conjoin(conjoin(negate(condition), make(logic::Op::Next, condition)), negate(end_));
    return make(logic::Op::And, imply(condition, obligation),
                requireUntilEnd(imply(edge, make(logic::Op::Next, obligation))));
  }

  logic::FormulaId requireWithin(std::uint32_t count, logic::FormulaId f) {
    return disjoin(makeWindow(formulas_, logic::Op::Eventually, count + 1, f),
                   makeWindow(formulas_, logic::Op::Eventually, count, end_));
  }

  logic::FormulaId requireFor(std::uint32_t count, logic::FormulaId f) {
    const logic::FormulaId window = makeWindow(formulas_, logic::Op::Always, count + 1, f);
    return end_ == logic::kFalse ? window : disjoin(window, requireUntilEnd(f));
  }

  logic::FormulaId applyTiming(FretTiming timing, logic::FormulaId f) {
    const logic::FormulaId stop = fret_.stop.formula;
    const std::uint32_t count = fret_.stepCount;
    switch (timing) {
      case FretTiming::Eventually:
        return end_ == logic::kFalse ? make(logic::Op::Eventually, f)
                                     : make(logic::Op::Until, negate(end_), f);
      case FretTiming::Immediately: return f;
      case FretTiming::Next: return disjoin(end_, make(logic::Op::Next, f));
      case FretTiming::Finally:
        return end_ == logic::kFalse ? logic::kTrue : requireUntilEnd(imply(end_, f));
      case FretTiming::Always: return requireUntilEnd(f);
      case FretTiming::Never: return requireUntilEnd(negate(f));
      case FretTiming::Within: return requireWithin(count, f);
      case FretTiming::For: return requireFor(count, f);
      case FretTiming::After:
        return conjoin(requireFor(count, negate(f)), requireWithin(count + 1, f));
      case FretTiming::Until: return make(logic::Op::WeakUntil, f, disjoin(stop, conjoin(end_, f)));
      case FretTiming::Before: break;
    }
    return make(logic::Op::Release, disjoin(f, end_), negate(stop));
  }

  // Outside an "only" scope, the response must not occur with its timing.
  logic::FormulaId applyDualTiming(logic::FormulaId f) {
    using enum FretRequirement::Timing;
    constexpr auto kDuals = std::to_array(
        {Always, Immediately, Next, Finally, Eventually, Never, For, Within, After, Before, Until});
    if (fret_.timing == Never) return applyTiming(Eventually, f);
    if (fret_.timing == After)
      return disjoin(requireWithin(fret_.stepCount, f), requireFor(fret_.stepCount + 1, negate(f)));
    return applyTiming(kDuals.at(std::to_underlying(fret_.timing)), negate(f));
  }

  logic::FormulaManager& formulas_;
  const FretRequirement& fret_;
  logic::FormulaId end_;
};

std::string describeFretScope(const FretRequirement& fret) {
  const std::string& mode = fret.mode.text;
  switch (fret.scope) {
    case FretScope::Global: return "In the whole run";
    case FretScope::In: return std::format("In each interval where {} holds", mode);
    case FretScope::NotIn:
    case FretScope::OnlyIn: return std::format("In each interval where {} does not hold", mode);
    case FretScope::Before: return std::format("In the interval before {} first holds", mode);
    case FretScope::After: return std::format("In the interval after {} first ceases", mode);
    case FretScope::OnlyBefore: return std::format("In the interval from the first {} on", mode);
    case FretScope::OnlyAfter: break;
  }
  return std::format("In the interval until {} first ceases", mode);
}

std::string describeFretTiming(const FretRequirement& fret) {
  switch (fret.timing) {
    case FretTiming::Eventually: return "then or at some later step, with no deadline";
    case FretTiming::Immediately: return "at that same step";
    case FretTiming::Next: return "at the next step";
    case FretTiming::Finally: return "at the last step of the interval, if there is one";
    case FretTiming::Always: return "then and at every later step";
    case FretTiming::Never: return "neither then nor at any later step";
    case FretTiming::Within: return std::format("then or at most {} steps later", fret.stepCount);
    case FretTiming::For: return std::format("then and for {} more steps", fret.stepCount);
    case FretTiming::After:
      return std::format("exactly {} steps later, and not earlier", fret.stepCount + 1);
    case FretTiming::Until:
      return std::format("until {} holds, or throughout if it never does", fret.stop.text);
    case FretTiming::Before: break;
  }
  return std::format("strictly before {} holds, if it ever does", fret.stop.text);
}

}  // namespace

logic::FormulaId buildIntervalStart(logic::FormulaManager& formulas, const FretRequirement& fret) {
  const logic::FormulaId mode = fret.mode.formula;
  const logic::FormulaId other = logic::makeNot(formulas, mode);
  const auto buildStart = [&](logic::FormulaId now, logic::FormulaId earlier) {
    return logic::makeAnd(formulas, now, formulas.make(logic::Op::WeakYesterday, {earlier}));
  };
  if (fret.scope == FretScope::In) return buildStart(mode, other);
  if (fret.scope == FretScope::NotIn || fret.scope == FretScope::OnlyIn)
    return buildStart(other, mode);
  if (fret.scope == FretScope::OnlyBefore)
    return buildStart(mode, formulas.make(logic::Op::Historically, {other}));
  if (fret.scope != FretScope::After) return buildStart(logic::kTrue, logic::kFalse);
  const logic::FormulaId exit =
      logic::makeAnd(formulas, other, formulas.make(logic::Op::Yesterday, {mode}));
  return buildStart(exit, formulas.make(logic::Op::Historically, {logic::makeNot(formulas, exit)}));
}

logic::FormulaId buildIntervalEnd(logic::FormulaManager& formulas, const FretRequirement& fret) {
  if (fret.scope == FretScope::Global || fret.scope == FretScope::After ||
      fret.scope == FretScope::OnlyBefore)
    return logic::kFalse;
  const bool isInMode = fret.scope == FretScope::In || fret.scope == FretScope::OnlyAfter;
  const logic::FormulaId inside =
      isInMode ? fret.mode.formula : logic::makeNot(formulas, fret.mode.formula);
  return logic::makeAnd(formulas, inside,
                        formulas.make(logic::Op::Next, {logic::makeNot(formulas, inside)}));
}

logic::FormulaId makeWindow(logic::FormulaManager& formulas, logic::Op op, std::uint32_t count,
                            logic::FormulaId f) {
  if (count == 0) return logic::makeConstant(!logic::isStrong(op));
  return count == 1 || logic::isConstant(f) ? f : formulas.makeBounded(op, {0, count - 1}, {f});
}

logic::FormulaId translateFret(logic::FormulaManager& formulas, const FretRequirement& fret) {
  return FretTranslator(formulas, fret).translate();
}

logic::FormulaId buildFretTrigger(logic::FormulaManager& formulas, const FretRequirement& fret) {
  if (fret.scope >= FretScope::OnlyIn) return logic::kTrue;
  return logic::makeNot(formulas, FretTranslator(formulas, fret).applyScope(logic::kFalse));
}

std::string describeFret(const FretRequirement& fret) {
  const std::string trigger = fret.trigger == FretRequirement::Trigger::Start
                                  ? "at its first step"
                                  : std::format("at every step where {} {}", fret.condition.text,
                                                fret.trigger == FretRequirement::Trigger::Level
                                                    ? "holds"
                                                    : "becomes true, or is true at the start");
  return std::format(
      "{}, {}, {}{} holds {}.{}", describeFretScope(fret), trigger,
      fret.scope >= FretScope::OnlyIn ? "it must not be that " : "", fret.response.text,
      describeFretTiming(fret),
      fret.scope == FretScope::Global ? "" : " Steps outside the interval do not count.");
}

}  // namespace tactus::detail::english
