#include "traffic/road.hpp"

#include <algorithm>
#include <format>
#include <numeric>
#include <utility>

#include "text/utf8.hpp"

namespace tactus::detail::traffic {
namespace {

std::span<const Road::LaneInterval> findNearbyIntervals(const std::vector<Road::LaneInterval>& all,
                                                        const Zone& zone) {
  const Coord minEnd = zone.getExtremum(Zone::kMinEnd);
  const Coord maxStart = zone.getExtremum(Zone::kMaxStart);
  const auto first =
      std::partition_point(all.begin(), all.end(),
                           [&](const Road::LaneInterval& entry) { return entry.maxEnd < minEnd; });
  const auto last = std::partition_point(
      first, all.end(), [&](const Road::LaneInterval& entry) { return entry.from <= maxStart; });
  return std::span(all).subspan(static_cast<std::size_t>(first - all.begin()),
                                static_cast<std::size_t>(last - first));
}

std::string_view findSanityViolation(std::span<const Occupation> occupations) {
  std::vector<int> reserved;
  std::vector<int> claimed;
  for (const Occupation& entry : occupations)
    (entry.isClaim ? claimed : reserved).push_back(entry.lane);
  base::makeSet(reserved);
  base::makeSet(claimed);
  const std::vector<int> all = base::uniteSets(reserved, claimed);
  if (reserved.empty()) return "has no reservation";
  if (reserved.size() > 2) return "reserves more than two lanes";
  if (claimed.size() > 1) return "claims more than one lane";
  if (!base::areDisjoint(reserved, claimed)) return "claims a lane that it has reserved";
  if (all.size() > 2) return "has a claim beside two reservations";
  return all.back() - all.front() > 1 ? "is on lanes that are not adjacent" : "";
}

}  // namespace

Road::Road(View view, std::size_t cars, std::vector<Occupation> occupations)
    : view_(view),
      byCar_(std::move(occupations)),
      starts_(cars + 1),
      occupied_(static_cast<std::size_t>(view.lanes.getHeight())),
      gaps_(occupied_.size()) {
  const auto byCar = [](const Occupation& a, const Occupation& b) { return a.car < b.car; };
  if (!std::is_sorted(byCar_.begin(), byCar_.end(), byCar))
    std::sort(byCar_.begin(), byCar_.end(), byCar);
  for (const Occupation& entry : byCar_) {
    ++starts_[base::toIndex(entry.car) + 1];
    if (entry.lane >= view.lanes.low && entry.lane <= view.lanes.high)
      occupied_[static_cast<std::size_t>(entry.lane - view.lanes.low)].push_back(
          {entry.from, entry.to, entry.to, &entry});
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t lane = 0; lane < occupied_.size(); ++lane) {
    std::sort(occupied_[lane].begin(), occupied_[lane].end(),
              [](const LaneInterval& a, const LaneInterval& b) { return a.from < b.from; });
    Coord maxEnd = -kInfiniteCoord;
    gaps_[lane].reserve(occupied_[lane].size() + 1);
    for (LaneInterval& entry : occupied_[lane]) {
      if (maxEnd < entry.from) gaps_[lane].push_back({maxEnd, entry.from, entry.from, nullptr});
      entry.maxEnd = maxEnd = std::max(maxEnd, entry.to);
    }
    gaps_[lane].push_back({maxEnd, kInfiniteCoord, kInfiniteCoord, nullptr});
  }
}

std::span<const Road::LaneInterval> Road::findNearbyGaps(int lane, const Zone& zone) const {
  return findNearbyIntervals(gaps_[static_cast<std::size_t>(lane - view_.lanes.low)], zone);
}

std::span<const Road::LaneInterval> Road::findNearbyOccupations(int lane, const Zone& zone) const {
  return findNearbyIntervals(occupied_[static_cast<std::size_t>(lane - view_.lanes.low)], zone);
}

std::vector<std::string> listSanityViolations(const Snapshot& snapshot) {
  std::vector<std::string> violations;
  for (const CarId car : base::makeIdRange<CarId>(snapshot.road.getCarCount())) {
    const std::string_view violation = findSanityViolation(snapshot.road.getCarOccupations(car));
    if (!violation.empty())
      violations.push_back(
          std::format("{} {}", text::abbreviateText(snapshot.names[car]), violation));
  }
  return violations;
}

}  // namespace tactus::detail::traffic
