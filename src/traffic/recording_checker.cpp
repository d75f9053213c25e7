#include "traffic/recording_checker.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <utility>

#include "base/ids.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"
#include "traffic/evaluator.hpp"
#include "traffic/evidence.hpp"

namespace tactus::detail::traffic {
namespace {

// NOLINTBEGIN(misc-no-recursion): the parser bounds the depth

// Enumerates violations: one for each conjunct that fails, and each binding of the leading
// universal quantifiers over cars. The outermost car ranges only over the first `localCount` cars,
// since each other car has that role in the snapshot of its own edge.
class ViolationSearch {
 public:
  using Handler = std::function<void(const Mlsl& subformula, std::vector<RoadFact>)>;

  ViolationSearch(RoadEvaluator& evaluator, const EdgeSnapshot& snapshot, Handler onViolation)
      : evaluator_(evaluator),
        view_(snapshot.road.getView()),
        localCount_(snapshot.localCount),
        getCarName_([&snapshot](CarId car) -> std::string_view {
          return snapshot.vehicles[base::toIndex(car)]->record->id;
        }),
        onViolation_(std::move(onViolation)) {}

  // It is a violation if `f` evaluates to `value`.
  void findViolations(const Mlsl& f, bool value) {
    if (f.kind == Mlsl::Kind::Not) return findViolations(f.operands[0], !value);
    if (f.kind == (value ? Mlsl::Kind::Or : Mlsl::Kind::And)) {
      for (const Mlsl& operand : f.operands) findViolations(operand, value);
    } else if (f.kind == Mlsl::Kind::Exists && f.sort == Mlsl::Sort::Cars && value) {
      for (const CarId car : evaluator_.findCandidateCars(f, view_)) {
        if (!boundCars_.empty() || base::toIndex(car) < localCount_)
          findViolationsForCar(f.variable, f.name, car, f.operands[0], true);
      }
    } else if (evaluator_.isSatisfied(f, view_) == value) {
      std::vector<RoadFact> evidence;
      evidence.reserve(boundCars_.size());
      for (const auto& [name, car] : boundCars_)
        evidence.push_back(
            {RoadFact::Kind::Car, 0, std::string(name), std::string(getCarName_(car))});
      base::append(evidence, buildRoadEvidence(f, value, view_, evaluator_, getCarName_, false));
      onViolation_(f, std::move(evidence));
    }
  }

  void findViolationsForCar(VariableLevel variable, std::string_view name, CarId car, const Mlsl& f,
                            bool value) {
    evaluator_[variable].car = car;
    boundCars_.emplace_back(name, car);
    findViolations(f, value);
    boundCars_.pop_back();
  }

 private:
  RoadEvaluator& evaluator_;
  const View& view_;
  std::size_t localCount_;
  CarNameLookup getCarName_;
  Handler onViolation_;
  std::vector<std::pair<std::string_view, CarId>> boundCars_;
};

// NOLINTEND(misc-no-recursion)

}  // namespace

RecordingChecker::RecordingChecker(const Mlsl& formula, const RecordingRequest& request,
                                   const Network* network, base::Budget& budget)
    : formula_(formula),
      request_(request),
      budget_(budget),
      tracker_(network, request.isLeftHand || (network != nullptr && network->isLeftHand)),
      builder_(network != nullptr ? makeNetworkSnapshotBuilder(*network, request.lanes.value_or(1))
                                  : makeIsolatedSnapshotBuilder(request.lanes.value_or(1))) {}

std::size_t RecordingChecker::checkTimeStep(std::string_view time,
                                            std::span<const VehicleRecord> records) {
  hasSeenClaims_ = hasSeenClaims_ || std::ranges::any_of(records, [](const VehicleRecord& record) {
                     return record.indicator != 0;
                   });
  reportedKeys_.clear();
  possiblyParkedCars_.clear();
  for (const VehicleRecord& record : records) {
    if (record.mayBeParked) possiblyParkedCars_.insert(record.id);
  }
  builder_->buildSnapshots(tracker_.trackTimeStep(records),
                           [&](const EdgeSnapshot& snapshot) { checkSnapshot(time, snapshot); });
  return reportedKeys_.size();
}

void RecordingChecker::checkSnapshot(std::string_view time, const EdgeSnapshot& snapshot) {
  RoadEvaluator evaluator(formula_, snapshot.road, budget_);
  ViolationSearch search(
      evaluator, snapshot, [&](const Mlsl& subformula, std::vector<RoadFact> evidence) {
        reportViolation(
            subformula,
            {std::string(time), snapshot.vehicles[0]->record->edge, {}, std::move(evidence)});
      });
  if (!formula_.freeVariables[kEgo]) return search.findViolations(formula_, false);
  for (const CarId car : base::makeIdRange<CarId>(snapshot.localCount))
    search.findViolationsForCar(kEgo, "ego", car, formula_, false);
}

void RecordingChecker::reportViolation(const Mlsl& subformula, Violation violation) {
  for (const RoadFact& fact : violation.evidence) {
    if (fact.kind == RoadFact::Kind::Car && !std::ranges::contains(violation.cars, fact.value))
      violation.cars.push_back(fact.value);
  }
  for (const std::string& car : violation.cars) {
    if (possiblyParkedCars_.contains(car))
      throw text::InputError(std::format(
          "the violation at time {} involves vehicle '{}', which may be parked beside its lane; "
          "give the SUMO configuration with its network, and record 'x' and 'y' without "
          "fcd-output.geo",
          text::abbreviateText(violation.time), text::abbreviateText(car)));
  }
  // Two cars that collide are one violation, but each ego has its own.
  std::vector<std::string> cars = violation.cars;
  if (!formula_.freeVariables[kEgo]) base::makeSet(cars);
  const bool isNew =
      reportedKeys_
          .emplace(&subformula, std::move(cars), violation.cars.empty() ? violation.road : "")
          .second;
  if (isNew && request_.onViolation) request_.onViolation(violation);
}

}  // namespace tactus::detail::traffic
