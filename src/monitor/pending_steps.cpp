#include "monitor/pending_steps.hpp"

#include <algorithm>
#include <iterator>

namespace tactus::detail::monitor {

void PendingSteps::addBoundary(const Key& key, const StepLocation& location) {
  Record& record = records_[key];
  if (record.count++ < maxListedRuns_) record.locations.push_back(location);
}

void PendingSteps::addSteps(NetworkCompactor& compactor, SignalNetwork::Edge edge, std::int64_t end,
                            const StepHistory& history) {
  replaceResiduals([&](TernaryId residual) { return compactor.updateResidual(residual); });
  const ResidualSignal signal = compactor.getResiduals(edge, TernaryId::True);
  for (std::size_t i = 0; i < signal.size() && end_ < end; ++i) {
    const std::int64_t intervalEnd =
        i + 1 < signal.size() ? std::min(signal[i + 1].begin, end) : end;
    if (intervalEnd <= end_) continue;
    const TernaryId residual = signal[i].residual;
    const TernaryId previous = std::exchange(lastResidual_, residual);
    if (previous != residual && previous != TernaryId::True)
      addBoundary({previous, residual, Side::End}, lastLocation_);
    if (previous != residual && residual != TernaryId::True)
      addBoundary({residual, previous, Side::Start}, history.getLocation(end_));
    if (residual != TernaryId::True) lastLocation_ = history.getLocation(intervalEnd - 1);
    end_ = intervalEnd;
  }
}

void PendingSteps::mergeRecord(Record& target, const Record& source) const {
  std::vector<StepLocation>& locations = target.locations;
  const std::ptrdiff_t oldSize = std::ssize(locations);
  base::append(locations, source.locations);
  std::ranges::inplace_merge(locations, locations.begin() + oldSize, {}, &StepLocation::step);
  locations.resize(std::min(locations.size(), maxListedRuns_));
  target.count += source.count;
}

void PendingSteps::replaceResiduals(const std::function<TernaryId(TernaryId)>& replace) {
  lastResidual_ = replace(lastResidual_);
  for (auto& [key, record] : std::exchange(records_, {})) {
    const TernaryId residual = replace(std::get<0>(key));
    const TernaryId neighbour = replace(std::get<1>(key));
    if (residual == TernaryId::True || residual == neighbour) continue;
    Record& target = records_[{residual, neighbour, std::get<Side>(key)}];
    if (target.count < record.count) std::swap(target, record);
    mergeRecord(target, record);
  }
}

void PendingSteps::removeDecidedSteps(const SignalNetwork& network) {
  if (!hasValue(network, TernaryId::False) && !hasValue(network, TernaryId::True)) return;
  replaceResiduals([&](TernaryId residual) {
    return network.evaluateResidual(residual) == TernaryId::Unknown ? residual : TernaryId::True;
  });
}

bool PendingSteps::hasValue(const SignalNetwork& network, TernaryId value) const {
  return std::ranges::any_of(records_, [&](const auto& entry) {
    return network.evaluateResidual(std::get<0>(entry.first)) == value;
  });
}

FailedRuns PendingSteps::listFailedRuns(const SignalNetwork& network) const {
  const auto hasFailed = [&](TernaryId residual) {
    return network.evaluateResidual(residual) == TernaryId::False;
  };
  Record starts;
  Record ends;
  for (const auto& [key, record] : records_) {
    if (hasFailed(std::get<0>(key)) && !hasFailed(std::get<1>(key)))
      mergeRecord(std::get<Side>(key) == Side::Start ? starts : ends, record);
  }
  FailedRuns runs{{}, starts.count - starts.locations.size()};
  if (hasFailed(lastResidual_)) {
    ends.locations.push_back(lastLocation_);
    runs.end = end_;
  }
  runs.listed.reserve(starts.locations.size());
  for (std::size_t i = 0; i < starts.locations.size(); ++i)
    runs.listed.emplace_back(starts.locations[i], ends.locations.at(i));
  return runs;
}

std::optional<StepLocation> PendingSteps::findFirstStep() const {
  std::optional<StepLocation> first;
  for (const auto& [key, record] : records_) {
    if (!first || record.locations[0].step < first->step) first = record.locations[0];
  }
  return first;
}

}  // namespace tactus::detail::monitor
