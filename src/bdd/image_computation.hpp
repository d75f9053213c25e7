// Image computation with early quantification: conjoins a set with each factor of a relation in
// turn, and quantifies each variable after its last occurrence.
//
// The cost of two schedules can differ by a factor of a hundred, and the supports do not predict
// it. So as images get expensive, a share of their steps goes to finding a better schedule, or to
// conjoining all factors. The result does not depend on either, within the care set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bdd/manager.hpp"

namespace tactus::detail::bdd {

class ImageComputation {
 public:
  struct Factor {
    Bdd relation;
    std::vector<BddVariable> support;
  };

  ImageComputation() = default;
  // The order of `factors` is the initial schedule. `quantified` and its subset `hidden`
  // must be sorted. No argument may depend on a hidden variable.
  ImageComputation(Manager& manager, std::vector<Factor> factors,
                   std::vector<BddVariable> quantified, std::vector<BddVariable> hidden = {});

  // From now on the relation may be replaced by its conjunction with `careSet`.
  void setCareSet(Bdd careSet);

  Bdd operator()(const Bdd& set);

 private:
  struct Sample {
    Bdd set;
    std::uint64_t cost = 0;  // in steps
  };

  // For each factor, the `variables` that occur in no later one.
  [[nodiscard]] std::vector<Bdd> buildCubes(const std::vector<Factor>& factors,
                                            const std::vector<BddVariable>& variables) const;
  void setFactors(std::vector<Factor> factors);
  static Bdd applyFactors(Bdd set, const std::vector<Factor>& factors,
                          const std::vector<Bdd>& cubes);
  void optimiseIfDue();
  bool tryMonolithicRelation(std::uint64_t stepLimit);
  bool tryOtherSchedules(std::uint64_t stepLimit);

  Manager* manager_ = nullptr;
  std::vector<Factor> factors_;
  std::vector<BddVariable> quantified_;
  std::vector<BddVariable> hidden_;
  Bdd careSet_{true};
  bool hasNewCareSet_ = false;
  std::vector<Bdd> quantifiedCubes_;  // by factor
  std::vector<Sample> samples_;       // by increasing cost
  std::uint64_t totalCost_ = 0;
  std::uint64_t nextOptimisationCost_ = 0;
  Sample latestSample_ = {};
};

}  // namespace tactus::detail::bdd
