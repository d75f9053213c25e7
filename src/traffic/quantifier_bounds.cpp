#include "traffic/quantifier_bounds.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <format>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

#include "text/input_error.hpp"

namespace tactus::detail::traffic {
namespace {

constexpr Coord kMaxQuantifierBound = 1'000'000'000'000;

// A linear combination of variables: one coefficient for each level.
using LinearTerm = std::array<std::int64_t, kMaxVariableLevels>;

// Two valuations are equivalent if they differ by multiples of the period, and each sum is equal in
// both or beyond its threshold with the same sign. The formula cannot distinguish equivalent
// valuations.
struct ValuationEquivalence {
  std::map<LinearTerm, Coord> thresholds;
  Coord period = 1;

  void add(const LinearTerm& sum, Coord threshold) {
    if (sum == LinearTerm{}) return;
    Coord& stored = thresholds[sum];
    stored = std::max(stored, threshold);
  }
};

Coord checkBound(Coord units) {
  if (units > kMaxQuantifierBound)
    throw text::InputError(
        std::format("cannot bound the variables over lanes: their sums need a range of {}, which "
                    "exceeds the maximum {}",
                    units, kMaxQuantifierBound));
  return units;
}

// NOLINTBEGIN(misc-no-recursion): the parser bounds the depth

class QuantifierBoundAnalysis {
 public:
  QuantifierBoundAnalysis(const View& view, base::Budget& budget) : view_(view), budget_(budget) {}

  base::HashMap<const Mlsl*, Coord> computeBounds(const Mlsl& formula) {
    collectLinks(formula);
    for (bool hasChanged = true; std::exchange(hasChanged, false);) {
      for (const std::vector<const Mlsl*>& linked : links_) {
        budget_.poll();
        if (std::none_of(linked.begin(), linked.end(),
                         [&](const Mlsl* q) { return quantifierBounds_.contains(q); }))
          continue;
        for (const Mlsl* quantifier : linked)
          hasChanged = quantifierBounds_.try_emplace(quantifier).second || hasChanged;
      }
    }
    if (quantifierBounds_.empty()) return {};
    computeEquivalence(formula);
    assignBounds(formula);
    return std::move(quantifierBounds_);
  }

 private:
  void collectLinks(const Mlsl& f) {
    if (f.kind == Mlsl::Kind::Exists) binders_[f.variable] = &f;
    if (f.kind == Mlsl::Kind::Exists && f.sort == Mlsl::Sort::Lanes) quantifierBounds_[&f] = 0;
    if (f.summands.size() > 1) links_.emplace_back();
    for (std::size_t i = 0; f.summands.size() > 1 && i < f.summands.size(); ++i)
      links_.back().push_back(binders_[f.summands[i]]);
    for (const Mlsl& operand : f.operands) collectLinks(operand);
  }

  ValuationEquivalence computeEquivalence(const Mlsl& f) {
    if (f.kind == Mlsl::Kind::Exists) binders_[f.variable] = &f;
    ValuationEquivalence equivalence;
    if (!f.summands.empty() && quantifierBounds_.contains(binders_[f.summands[0]])) {
      LinearTerm sum{};
      for (const VariableLevel summand : f.summands) ++sum[summand];
      const Coord maxValue =
          f.comparesLength ? view_.to - view_.from : view_.lanes.getHeight() * kUnit;
      equivalence.add(sum, (maxValue + std::max(f.constant, -f.constant)) / kUnit + 1);
    }
    for (const Mlsl& operand : f.operands) {
      const ValuationEquivalence inner = computeEquivalence(operand);
      for (const auto& [sum, threshold] : inner.thresholds) equivalence.add(sum, threshold);
      equivalence.period = std::lcm(static_cast<std::int64_t>(equivalence.period),
                                    static_cast<std::int64_t>(inner.period));
    }
    return f.kind == Mlsl::Kind::Exists && quantifierBounds_.contains(&f)
               ? projectOut(f.variable, bodies_[&f] = equivalence)
               : equivalence;
  }

  // The equivalence on the outer variables under which `variable` has equivalent values.
  ValuationEquivalence projectOut(VariableLevel variable, const ValuationEquivalence& inner) {
    ValuationEquivalence outer;
    std::int64_t multiple = 1;
    for (const auto& [first, threshold] : inner.thresholds) {
      if (first[variable] == 0) outer.add(first, threshold);
      if (first[variable] != 0) multiple = std::lcm(multiple, first[variable]);
      for (const auto& [second, secondThreshold] : inner.thresholds) {
        budget_.poll();
        if (first[variable] == 0 || second[variable] == 0 || !(first < second)) continue;
        LinearTerm combined{};
        for (VariableLevel i = 0; i < variable; ++i)
          combined[i] = first[i] * second[variable] - second[i] * first[variable];
        const Coord firstMultiplier = std::abs(second[variable]);
        const Coord secondMultiplier = std::abs(first[variable]);
        outer.add(combined,
                  checkBound(firstMultiplier * threshold + secondMultiplier * secondThreshold +
                             2 * firstMultiplier * secondMultiplier * inner.period));
      }
    }
    outer.period = checkBound(inner.period * multiple);
    return outer;
  }

  void assignBounds(const Mlsl& f) {
    if (f.kind == Mlsl::Kind::Exists) binders_[f.variable] = &f;
    if (const auto body = bodies_.find(&f); body != bodies_.end()) {
      Coord bound = 0;
      for (const auto& [sum, threshold] : body->second.thresholds) {
        Coord distance = threshold;
        for (VariableLevel i = 0; i < f.variable; ++i)
          distance += sum[i] == 0 ? 0 : std::abs(sum[i]) * quantifierBounds_.at(binders_[i]);
        if (sum[f.variable] != 0) bound = std::max(bound, distance / std::abs(sum[f.variable]) + 1);
      }
      quantifierBounds_[&f] = checkBound(bound + body->second.period);
    }
    for (const Mlsl& operand : f.operands) assignBounds(operand);
  }

  const View& view_;
  base::Budget& budget_;
  std::array<const Mlsl*, kMaxVariableLevels> binders_{};
  std::vector<std::vector<const Mlsl*>> links_;
  base::HashMap<const Mlsl*, Coord> quantifierBounds_;
  std::map<const Mlsl*, ValuationEquivalence> bodies_;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

base::HashMap<const Mlsl*, Coord> computeQuantifierBounds(const Mlsl& formula, const View& view,
                                                          base::Budget& budget) {
  return QuantifierBoundAnalysis(view, budget).computeBounds(formula);
}

}  // namespace tactus::detail::traffic
