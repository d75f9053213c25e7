#include "traffic/evidence.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "text/utf8.hpp"

namespace tactus::detail::traffic {
namespace {

using Kind = Mlsl::Kind;

constexpr std::size_t kMaxSubformulaLength = 120;
constexpr Coord kApproximationStep = kUnit / 1'000'000'000;

// The preferred endpoint if `range` includes it, and otherwise a round number near that endpoint.
std::optional<Coord> pickValue(AxisRange range, bool prefersMinimum) {
  const Coord minimum = -getBoundConstant(range.lower);
  const Coord maximum = getBoundConstant(range.upper);
  const bool hasMinimum = !isStrict(range.lower) && minimum > -kInfiniteCoord;
  const bool hasMaximum = !isStrict(range.upper) && maximum < kInfiniteCoord;
  if (addBounds(range.lower, range.upper) < makeWeakBound(0)) return std::nullopt;
  if (prefersMinimum ? hasMinimum : hasMaximum) return prefersMinimum ? minimum : maximum;
  if (minimum == -kInfiniteCoord && maximum == kInfiniteCoord) return 0;
  const bool countsUp = minimum > -kInfiniteCoord && (prefersMinimum || maximum == kInfiniteCoord);
  for (Coord step = kUnit; step > 0; step /= 10) {
    const Coord end = countsUp ? minimum : -maximum;
    const Coord next = end - ((end % step) + step) % step + step;
    if (next < (countsUp ? maximum : -minimum)) return countsUp ? next : -next;
  }
  return hasMinimum || hasMaximum ? std::optional(hasMinimum ? minimum : maximum) : std::nullopt;
}

std::optional<Coord> pickValue(const Region& region, std::size_t axis, bool prefersMinimum) {
  for (std::size_t i = 0; i < region.size(); ++i) {
    if (const auto value = pickValue(
            region[prefersMinimum ? i : region.size() - 1 - i].computeRange(axis), prefersMinimum))
      return value;
  }
  return std::nullopt;
}

// NOLINTBEGIN(misc-no-recursion): the parser bounds the depth

class EvidenceBuilder {
 public:
  EvidenceBuilder(RoadEvaluator& evaluator, const CarNameLookup& getCarName)
      : evaluator_(evaluator), getCarName_(getCarName) {}

  // `isStated` says that an earlier fact covers `f` on this view.
  void explain(const Mlsl& f, bool holds, const View& view, std::size_t depth, bool isStated) {
    switch (f.kind) {
      case Kind::Not: return explain(f.operands[0], !holds, view, depth, isStated);
      case Kind::And:
      case Kind::Or:
      case Kind::Iff: return explainOperands(f, holds, view, depth, isStated);
      case Kind::True:
      case Kind::SameCar: return;
      case Kind::Compare:
      case Kind::Reserved:
      case Kind::Claimed:
      case Kind::Free:
      case Kind::Chop:
      case Kind::VerticalChop:
      case Kind::Exists: break;
    }
    if (!holds || f.operands.empty()) {
      if (!isStated && !f.text.empty()) addFact(f, holds, view, depth);
    } else if (f.kind == Kind::Exists) {
      explainQuantifier(f, view, depth);
    } else if (f.kind == Kind::VerticalChop) {
      explainVerticalChop(f, view, depth);
    } else {
      explainChop(f, view, depth);
    }
  }

  std::vector<RoadFact> facts;

 private:
  void addFact(const Mlsl& f, bool holds, const View& view, std::size_t depth) {
    facts.push_back({holds ? RoadFact::Kind::Holds : RoadFact::Kind::Fails, depth,
                     text::formatOnOneLine(f.text, kMaxSubformulaLength), "", view.lanes.low,
                     view.lanes.high, formatCoord(view.from), formatCoord(view.to)});
  }

  void explainOperands(const Mlsl& f, bool holds, const View& view, std::size_t depth,
                       bool isStated) {
    const bool needsAll = f.kind == Kind::Iff || holds == (f.kind == Kind::And);
    for (const Mlsl& operand : f.operands) {
      const bool value =
          needsAll && f.kind != Kind::Iff ? holds : evaluator_.isSatisfied(operand, view);
      if (!needsAll && value != holds) continue;
      explain(operand, value, view, depth, isStated && f.kind != Kind::Iff && needsAll);
      if (!needsAll) return;
    }
  }

  void explainChopOperand(const Mlsl& operand, const View& view, std::size_t depth) {
    const bool isLeaf = operand.kind != Kind::True && operand.kind != Kind::Chop &&
                        operand.kind != Kind::VerticalChop && !operand.text.empty();
    if (isLeaf) addFact(operand, true, view, depth);
    explain(operand, true, view, isLeaf ? depth + 1 : depth, true);
  }

  void explainVerticalChop(const Mlsl& f, const View& view, std::size_t depth) {
    RoadEvaluator::forEachSplit(f.operands, view.lanes, [&](std::span<const Lanes> split) {
      const auto getOperandView = [&](std::size_t i) { return View{split[i], view.from, view.to}; };
      if (!std::all_of(f.order.begin(), f.order.end(), [&](std::size_t i) {
            return evaluator_.isSatisfied(f.operands[i], getOperandView(i));
          }))
        return true;
      for (std::size_t i = 0; i < split.size(); ++i)
        explainChopOperand(f.operands[i], getOperandView(i), depth);
      return false;
    });
  }

  // Chooses each chop point so that an operand is as long as possible, unless it is `true` or it
  // has no anchor and precedes one that has.
  void explainChop(const Mlsl& f, View rest, std::size_t depth) {
    for (std::span<const Mlsl> operands = f.operands; operands.size() > 1;
         operands = operands.subspan(1)) {
      Zone tails = Zone::makeSubintervals(rest.from, rest.to);
      tails.constrain(Zone::kMinEnd, makeWeakBound(-rest.to));
      Region heads;
      for (const Cell& tail :
           evaluator_.evaluateChop(operands.subspan(1), rest.lanes, Cell(tails))) {
        const AxisRange starts = tail.computeRange(kStartAxis);
        Zone head = Zone::makeSubintervals(rest.from, rest.to);
        if (head.constrain(Zone::kMaxStart, makeWeakBound(rest.from)) &&
            head.constrain(Zone::kMinEnd, starts.lower) &&
            head.constrain(Zone::kMaxEnd, starts.upper))
          heads.emplace_back(head);
      }
      const bool prefersShort =
          operands[0].kind == Kind::True ||
          (operands[0].anchor > kMaxVariableLevels && operands[1].anchor <= kMaxVariableLevels);
      const std::optional<Coord> point =
          pickValue(evaluator_.evaluate(operands[0], rest.lanes, heads), kEndAxis, prefersShort);
      if (!point) return;
      explainChopOperand(operands[0], {rest.lanes, rest.from, *point}, depth);
      rest.from = *point;
    }
    explainChopOperand(f.operands.back(), rest, depth);
  }

  void explainQuantifier(const Mlsl& f, const View& view, std::size_t depth) {
    RoadEvaluator::Binding& binding = evaluator_[f.variable];
    const Mlsl& body = f.operands[0];
    if (f.sort == Mlsl::Sort::Cars) {
      for (const CarId car : evaluator_.findCandidateCars(f, view)) {
        binding.car = car;
        if (evaluator_.isSatisfied(body, view)) break;
      }
      facts.push_back(
          {RoadFact::Kind::Car, depth, std::string(f.name), std::string(getCarName_(binding.car))});
      return explain(body, true, view, depth, false);
    }
    if (f.sort == Mlsl::Sort::Exts) {
      const Region values = evaluator_.findSatisfyingValues(f, view);
      binding.number = pickValue(values, f.axis, false);
      if (!binding.number)
        facts.push_back(
            {RoadFact::Kind::Number, depth, std::string(f.name),
             "about " + formatCoord(getBoundConstant(values[0].computeRange(f.axis).upper) /
                                    kApproximationStep * kApproximationStep)});
    }
    for (Coord i = 0; f.sort == Mlsl::Sort::Lanes && i <= 2 * evaluator_.getQuantifierBound(f);
         ++i) {
      binding.number = enumerateInteger(i) * kUnit;
      if (evaluator_.isSatisfied(body, view)) break;
    }
    if (!binding.number) return;
    facts.push_back(
        {RoadFact::Kind::Number, depth, std::string(f.name), formatCoord(*binding.number)});
    explain(body, true, view, depth, false);
  }

  RoadEvaluator& evaluator_;
  const CarNameLookup& getCarName_;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

std::vector<RoadFact> buildRoadEvidence(const Mlsl& formula, bool holds, const View& view,
                                        RoadEvaluator& evaluator, const CarNameLookup& getCarName,
                                        bool isRoot) {
  EvidenceBuilder builder(evaluator, getCarName);
  const Mlsl& unnegated = formula.kind == Kind::Not ? formula.operands[0] : formula;
  const bool hasOperands =
      unnegated.kind == Kind::And || unnegated.kind == Kind::Or || unnegated.kind == Kind::Iff;
  builder.explain(formula, holds, view, 0, isRoot && !hasOperands);
  return std::move(builder.facts);
}

}  // namespace tactus::detail::traffic
