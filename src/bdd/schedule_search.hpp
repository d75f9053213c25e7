// Orders the factors of an image computation by local search, as sifting orders variables: each
// factor moves to the position at which the intermediate results for a sample set have the fewest
// nodes in all. An intermediate result depends only on which factors precede it, so moving a factor
// one position further costs one relational product.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/interning.hpp"
#include "bdd/image_computation.hpp"

namespace tactus::detail::bdd {

// The schedule to start from, if `variables` and `hidden` are quantified, and only the former occur
// in the argument. It is greedy in the variables that become quantifiable, minus those introduced.
std::vector<ImageComputation::Factor> orderBySupport(std::vector<ImageComputation::Factor> factors,
                                                     const std::vector<BddVariable>& variables,
                                                     const std::vector<BddVariable>& hidden);

class ScheduleSearch {
 public:
  static constexpr std::size_t kMaxFactorCount = 64;
  using Schedule = std::vector<std::size_t>;  // indices of factors

  ScheduleSearch(Manager& manager, std::span<const ImageComputation::Factor> factors,
                 std::span<const BddVariable> quantified, const Bdd& sample);

  // May be aborted at any time, as by a step limit.
  void run();
  [[nodiscard]] const Schedule& getBestSchedule() const { return best_; }
  // The node count of the best schedule over that of the initial one.
  [[nodiscard]] double getCostRatio() const;

 private:
  using FactorSet = std::uint64_t;
  struct Intermediate {
    Bdd set;
    std::size_t nodeCount;
  };

  void moveFactor(std::size_t factor);
  // Nothing if a product is so expensive that the schedule cannot be the best.
  std::optional<std::uint64_t> computeCost(const Schedule& schedule);
  std::optional<Intermediate> applyFactor(FactorSet done, std::size_t factor);

  Manager& manager_;
  std::span<const ImageComputation::Factor> factors_;
  std::vector<std::pair<BddVariable, FactorSet>> occurrences_;  // of the quantified variables
  base::HashMap<FactorSet, std::optional<Intermediate>> intermediates_;
  Schedule best_;
  std::uint64_t initialCost_ = 0;
  std::optional<std::uint64_t> bestCost_;
};

}  // namespace tactus::detail::bdd
