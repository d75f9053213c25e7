#include "bdd/schedule_search.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "base/ids.hpp"

namespace tactus::detail::bdd {
namespace {

// A factor stops moving in one direction once the cost is this many times the least.
constexpr std::uint64_t kMaxCostFactor = 2;

}  // namespace

std::vector<ImageComputation::Factor> orderBySupport(std::vector<ImageComputation::Factor> factors,
                                                     const std::vector<BddVariable>& variables,
                                                     const std::vector<BddVariable>& hidden) {
  struct Usage {
    int occurrenceCount = 0;  // in the remaining factors
    bool isQuantified = false;
    bool isPresent = false;
  };
  base::HashMap<BddVariable, Usage> usages;
  for (const BddVariable variable : variables) usages[variable] = {0, true, true};
  for (const BddVariable variable : hidden) usages[variable] = {0, true, false};
  for (const ImageComputation::Factor& factor : factors) {
    for (const BddVariable variable : factor.support) ++usages[variable].occurrenceCount;
  }
  const auto computeGain = [&](const ImageComputation::Factor& factor) {
    int gain = 0;
    for (const BddVariable variable : factor.support) {
      const Usage& usage = usages[variable];
      gain +=
          (usage.isQuantified && usage.occurrenceCount == 1 ? 1 : 0) - (usage.isPresent ? 0 : 1);
    }
    return gain;
  };
  for (auto next = factors.begin(); next != factors.end(); ++next) {
    const auto best = std::ranges::max_element(next, factors.end(), {}, computeGain);
    std::rotate(next, best, best + 1);
    for (const BddVariable variable : next->support) {
      usages[variable].isPresent = true;
      --usages[variable].occurrenceCount;
    }
  }
  return factors;
}

ScheduleSearch::ScheduleSearch(Manager& manager, std::span<const ImageComputation::Factor> factors,
                               std::span<const BddVariable> quantified, const Bdd& sample)
    : manager_(manager), factors_(factors) {
  for (std::size_t factor = 0; factor < factors.size(); ++factor) best_.push_back(factor);
  for (const BddVariable variable : quantified) {
    FactorSet& occurrences = occurrences_.emplace_back(variable, 0).second;
    for (const std::size_t factor : best_) {
      if (base::setContains(factors[factor].support, variable))
        occurrences |= FactorSet{1} << factor;
    }
  }
  intermediates_[0] = {sample, 0};
}

double ScheduleSearch::getCostRatio() const {
  return bestCost_ < initialCost_ && bestCost_
             ? static_cast<double>(*bestCost_) / static_cast<double>(initialCost_)
             : 1;
}

void ScheduleSearch::run() {
  bestCost_ = computeCost(best_);
  initialCost_ = bestCost_.value_or(0);
  for (Schedule previous; previous != best_;) {
    previous = best_;
    for (const std::size_t factor : previous) moveFactor(factor);
  }
}

void ScheduleSearch::moveFactor(std::size_t factor) {
  const Schedule start = best_;
  for (const bool movesForward : {true, false}) {
    Schedule schedule = start;
    for (auto position = std::ranges::find(schedule, factor);
         position != (movesForward ? schedule.end() - 1 : schedule.begin());) {
      const auto previous = std::exchange(position, position + (movesForward ? 1 : -1));
      std::iter_swap(previous, position);
      const std::optional<std::uint64_t> cost = computeCost(schedule);
      if (!cost || *cost > kMaxCostFactor * bestCost_.value_or(0)) break;
      if (cost >= bestCost_) continue;
      bestCost_ = cost;
      best_ = schedule;
    }
  }
  // Only the prefixes of the best schedule are likely to be needed again.
  base::HashMap<FactorSet, std::optional<Intermediate>> prefixes{{0, intermediates_[0]}};
  FactorSet done = 0;
  for (const std::size_t next : best_) {
    done |= FactorSet{1} << next;
    prefixes[done] = intermediates_[done];
  }
  intermediates_ = std::move(prefixes);
}

std::optional<std::uint64_t> ScheduleSearch::computeCost(const Schedule& schedule) {
  std::uint64_t cost = 0;
  FactorSet done = 0;
  for (const std::size_t factor : schedule) {
    const FactorSet previous = std::exchange(done, done | FactorSet{1} << factor);
    if (!intermediates_.contains(done)) intermediates_.emplace(done, applyFactor(previous, factor));
    const std::optional<Intermediate>& intermediate = intermediates_[done];
    if (!intermediate) return std::nullopt;
    cost += intermediate->nodeCount;
  }
  return cost;
}

std::optional<ScheduleSearch::Intermediate> ScheduleSearch::applyFactor(FactorSet done,
                                                                        std::size_t factor) {
  const FactorSet remaining = ~(done | FactorSet{1} << factor);
  std::vector<BddVariable> variables;
  for (const auto& [variable, occurrences] : occurrences_) {
    if ((occurrences & remaining) == 0) variables.push_back(variable);
  }
  std::optional<Intermediate> result;
  const auto apply = [&] {
    const Bdd set = intermediates_[done].value().set.andExists(factors_[factor].relation,
                                                               manager_.makeVariableSet(variables));
    result = {set, set.countNodes()};
  };
  if (bestCost_)
    manager_.runWithStepLimit(kMaxCostFactor * *bestCost_, apply);
  else
    apply();
  return result;
}

}  // namespace tactus::detail::bdd
