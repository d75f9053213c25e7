// The old steps at which a conjunct is still unknown, in bounded memory.
//
// Steps with the same residual are decided together. A run of failed steps starts and ends where
// one residual has failed and its neighbour has not. So one record holds all starts, or all ends,
// that have the same residual and the same neighbour: their number, and the first few locations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "monitor/network_compactor.hpp"
#include "monitor/step_history.hpp"

namespace tactus::detail::monitor {

// Maximal runs of consecutive steps, in order.
struct FailedRuns {
  std::vector<std::pair<StepLocation, StepLocation>> listed;  // the first and the last step
  std::uint64_t unlistedCount = 0;
  std::int64_t end = -1;  // of the last run, if the next step that is reported may continue it
};

class PendingSteps {
 public:
  explicit PendingSteps(std::size_t maxListedRuns) : maxListedRuns_(maxListedRuns) {}

  // Adds the steps before `end` that `compactor` has just removed from `edge`.
  void addSteps(NetworkCompactor& compactor, SignalNetwork::Edge edge, std::int64_t end,
                const StepHistory& history);
  void removeDecidedSteps(const SignalNetwork& network);

  // Whether some step has the constant `value` now.
  [[nodiscard]] bool hasValue(const SignalNetwork& network, TernaryId value) const;
  [[nodiscard]] FailedRuns listFailedRuns(const SignalNetwork& network) const;
  [[nodiscard]] std::optional<StepLocation> findFirstStep() const;
  [[nodiscard]] std::size_t getRecordCount() const { return records_.size(); }

 private:
  enum class Side : std::uint8_t { Start, End };
  // The residual, and that of the neighbour. A decided step counts as true.
  using Key = std::tuple<TernaryId, TernaryId, Side>;
  struct Record {
    std::vector<StepLocation> locations;  // in order
    std::uint64_t count = 0;
  };

  void addBoundary(const Key& key, const StepLocation& location);
  void mergeRecord(Record& target, const Record& source) const;
  void replaceResiduals(const std::function<TernaryId(TernaryId)>& replace);

  std::size_t maxListedRuns_;
  std::map<Key, Record> records_;
  std::int64_t end_ = 0;
  // Of the step before `end_`, whose later neighbour is not known yet.
  TernaryId lastResidual_ = TernaryId::True;
  StepLocation lastLocation_;
};

}  // namespace tactus::detail::monitor
