#include "bdd/image_computation.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/ids.hpp"
#include "bdd/options.hpp"
#include "bdd/schedule_search.hpp"

namespace tactus::detail::bdd {
namespace {

// All in steps. Cheaper images do not predict the cost of expensive ones.
constexpr std::uint64_t kMinSampleCost = 5000;
constexpr std::uint64_t kFirstOptimisationCost = 50'000;
// When a care set arrives, the monolithic relation may take this plus half the steps so far.
constexpr std::uint64_t kBaseMonolithicStepLimit = 200'000;
// A monolithic relation with up to this multiple of the factors' nodes is adopted without a trial.
constexpr std::size_t kMonolithicGrowthFactor = 8;
// Building it may take this many steps for each of those nodes, and those of two images.
constexpr std::uint64_t kMonolithicStepsPerNode = 32;
constexpr double kMaxCostRatio = 0.9;

}  // namespace

ImageComputation::ImageComputation(Manager& manager, std::vector<Factor> factors,
                                   std::vector<BddVariable> quantified,
                                   std::vector<BddVariable> hidden)
    : manager_(&manager),
      quantified_(std::move(quantified)),
      hidden_(std::move(hidden)),
      nextOptimisationCost_(kFirstOptimisationCost) {
  if (factors.empty()) factors.push_back({Bdd(true), {}});
  setFactors(std::move(factors));
}

void ImageComputation::setCareSet(Bdd careSet) {
  careSet_ = std::move(careSet);
  hasNewCareSet_ = !careSet_.isTrue();
}

std::vector<Bdd> ImageComputation::buildCubes(const std::vector<Factor>& factors,
                                              const std::vector<BddVariable>& variables) const {
  std::vector<std::size_t> lastOccurrences(variables.empty() ? 0
                                                             : base::toIndex(variables.back()) + 1);
  for (std::size_t i = 0; i < factors.size(); ++i) {
    for (const BddVariable variable : factors[i].support) {
      if (base::toIndex(variable) < lastOccurrences.size())
        lastOccurrences[base::toIndex(variable)] = i;
    }
  }
  std::vector<std::vector<BddVariable>> variablesByFactor(factors.size());
  for (const BddVariable variable : variables)
    variablesByFactor[lastOccurrences[base::toIndex(variable)]].push_back(variable);
  std::vector<Bdd> cubes;
  cubes.reserve(factors.size());
  for (const std::vector<BddVariable>& factorVariables : variablesByFactor)
    cubes.push_back(manager_->makeVariableSet(factorVariables));
  return cubes;
}

void ImageComputation::setFactors(std::vector<Factor> factors) {
  quantifiedCubes_ = buildCubes(factors, quantified_);
  factors_ = std::move(factors);
}

Bdd ImageComputation::applyFactors(Bdd set, const std::vector<Factor>& factors,
                                   const std::vector<Bdd>& cubes) {
  for (std::size_t i = 0; i < factors.size(); ++i)
    set = set.andExists(factors[i].relation, cubes[i]);
  return set;
}

Bdd ImageComputation::operator()(const Bdd& set) {
  if (factors_.size() > 1) optimiseIfDue();
  const std::uint64_t start = manager_->getStepCount();
  Bdd result = applyFactors(set, factors_, quantifiedCubes_);
  const std::uint64_t cost = manager_->getStepCount() - start;
  totalCost_ += cost;
  if (factors_.size() > 1 && cost >= kMinSampleCost) {
    if (samples_.empty() || cost >= samples_.back().cost * 3 / 2) samples_.push_back({set, cost});
    latestSample_ = {set, cost};
  }
  return result;
}

// Each attempt may take half the steps of the images so far. They triple before the next one,
// unless the schedule has improved.
void ImageComputation::optimiseIfDue() {
  const SpeculationScope speculation(*manager_);
  if (std::exchange(hasNewCareSet_, false)) {
    nextOptimisationCost_ = (2 * totalCost_) + kFirstOptimisationCost;
    latestSample_ = {};
    tryMonolithicRelation(kBaseMonolithicStepLimit + (manager_->getNonSpeculativeStepCount() / 2));
  } else if (totalCost_ >= nextOptimisationCost_ && !samples_.empty()) {
    nextOptimisationCost_ = 3 * totalCost_;
    if (!tryMonolithicRelation(totalCost_ / 2) && tryOtherSchedules(totalCost_ / 2))
      nextOptimisationCost_ = 3 * totalCost_ / 2;
  }
}

bool ImageComputation::tryMonolithicRelation(std::uint64_t stepLimit) {
  if (!BddOptions(manager_->getBudget()).isEnabled("bdd.monolithic")) return false;
  std::size_t smallNodeCount = 0;
  for (const Factor& factor : factors_)
    smallNodeCount += kMonolithicGrowthFactor * factor.relation.countNodes();
  const std::uint64_t maxNodeCount = std::max<std::uint64_t>(smallNodeCount, latestSample_.cost);
  if (careSet_.countNodes() > maxNodeCount) return false;
  stepLimit =
      std::min(stepLimit, (kMonolithicStepsPerNode * smallNodeCount) + (2 * latestSample_.cost));
  // The order is independent of the schedule, so the image and the preimage share cached results.
  std::vector<Factor> factors = factors_;
  std::ranges::sort(factors, {}, &Factor::support);
  factors = orderBySupport(std::move(factors), careSet_.computeSupport(), hidden_);
  Bdd relation;
  if (!manager_->runWithStepLimit(stepLimit, [&] {
        relation = applyFactors(careSet_, factors, buildCubes(factors, hidden_));
      }))
    return false;
  const auto runTrial = [&] {
    std::ignore = latestSample_.set.andExists(relation, manager_->makeVariableSet(quantified_));
  };
  const std::size_t nodeCount = relation.countNodes();
  if (nodeCount > smallNodeCount &&
      (nodeCount > maxNodeCount || !manager_->runWithStepLimit(latestSample_.cost, runTrial)))
    return false;
  setFactors({{relation, relation.computeSupport()}});
  samples_.clear();
  latestSample_ = {};
  return true;
}

bool ImageComputation::tryOtherSchedules(std::uint64_t stepLimit) {
  if (!BddOptions(manager_->getBudget()).isEnabled("bdd.schedule-search")) return false;
  // A pass of the search costs about one image for each factor.
  while (samples_.size() > 1 && samples_[1].cost * factors_.size() <= stepLimit)
    samples_.erase(samples_.begin());
  if (factors_.size() > ScheduleSearch::kMaxFactorCount || samples_[0].cost > stepLimit / 2)
    return false;
  ScheduleSearch search(*manager_, factors_, quantified_, samples_[0].set);
  manager_->runWithStepLimit(stepLimit, [&] { search.run(); });
  const double costRatio = search.getCostRatio();
  if (costRatio > kMaxCostRatio) return false;
  std::vector<Factor> factors;
  for (const std::size_t factor : search.getBestSchedule()) factors.push_back(factors_[factor]);
  setFactors(std::move(factors));
  for (Sample& sample : samples_)
    sample.cost = static_cast<std::uint64_t>(static_cast<double>(sample.cost) * costRatio);
  return true;
}

}  // namespace tactus::detail::bdd
