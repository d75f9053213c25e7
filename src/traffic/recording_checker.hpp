// Checks an MLSL formula on each edge in each time step of a recording, and lists the violations.
#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/budget.hpp"
#include "tactus/traffic.hpp"
#include "traffic/fcd_reader.hpp"
#include "traffic/mlsl.hpp"
#include "traffic/network.hpp"
#include "traffic/snapshot_builder.hpp"
#include "traffic/vehicle_tracker.hpp"

namespace tactus::detail::traffic {

class RecordingChecker {
 public:
  // `network` may be null.
  RecordingChecker(const Mlsl& formula, const RecordingRequest& request, const Network* network,
                   base::Budget& budget);

  // Returns the number of violations. Throws `InputError` if one has a vehicle that may be parked.
  std::size_t checkTimeStep(std::string_view time, std::span<const VehicleRecord> records);
  [[nodiscard]] bool hasSeenClaims() const { return hasSeenClaims_; }

 private:
  // The subformula, its cars, and the road if there are no cars.
  using ViolationKey = std::tuple<const Mlsl*, std::vector<std::string>, std::string>;

  void checkSnapshot(std::string_view time, const EdgeSnapshot& snapshot);
  void reportViolation(const Mlsl& subformula, Violation violation);

  const Mlsl& formula_;
  const RecordingRequest& request_;
  base::Budget& budget_;
  VehicleTracker tracker_;
  std::unique_ptr<SnapshotBuilder> builder_;
  std::set<ViolationKey> reportedKeys_;       // in this time step, since snapshots overlap
  std::set<std::string> possiblyParkedCars_;  // in this time step
  bool hasSeenClaims_ = false;
};

}  // namespace tactus::detail::traffic
