// Checks an MLSL formula on one snapshot, and converts the results of `traffic` to JSON.
#include "tactus/traffic.hpp"

#include "api/guarded.hpp"
#include "render/outcome_text.hpp"
#include "render/road_svg.hpp"
#include "text/utf8.hpp"
#include "traffic/evidence.hpp"

#include <algorithm>
#include <cstddef>
#include <format>
#include <optional>
#include <string>
#include <vector>
#include "traffic/evaluator.hpp"
#include "traffic/mlsl.hpp"
#include "traffic/road.hpp"

namespace tactus {
namespace detail::api {
namespace {

constexpr std::size_t kMaxTitleLength = 100;
constexpr std::size_t kMaxNamedCars = 8;

bool isInView(const traffic::Occupation& occupation, const traffic::View& view) {
  return occupation.lane >= view.lanes.low && occupation.lane <= view.lanes.high &&
         occupation.to >= view.from && occupation.from <= view.to;
}

// Such cars are counted and quantified over, but not drawn.
void addNoteOnCarsOutsideView(const traffic::Snapshot& snapshot, std::vector<std::string>& notes) {
  const traffic::Road& road = snapshot.road;
  std::size_t count = 0;
  std::vector<std::string> names;
  for (const traffic::CarId car : base::makeIdRange<traffic::CarId>(road.getCarCount())) {
    const bool isVisible = std::ranges::any_of(road.getCarOccupations(car),
                                               [&](const traffic::Occupation& occupation) {
                                                 return isInView(occupation, road.getView());
                                               });
    if (!isVisible && ++count <= kMaxNamedCars)
      names.push_back(text::abbreviateText(snapshot.names[car]));
  }
  if (count == 0) return;
  notes.push_back(std::format("{} outside the view: {}{}",
                              render::formatCount(count, "car") + (count == 1 ? " is" : " are"),
                              text::joinStrings(names, ", "), count > names.size() ? ", ..." : ""));
}

render::RoadScene buildRoadScene(const traffic::Snapshot& snapshot) {
  const auto toDouble = [](traffic::Coord number) {
    return static_cast<double>(number) / static_cast<double>(traffic::kUnit);
  };
  const traffic::View& view = snapshot.road.getView();
  render::RoadScene scene{"", toDouble(view.from), toDouble(view.to), view.lanes.low,
                          view.lanes.high};
  for (const traffic::Occupation& occupation : snapshot.road.getOccupations()) {
    if (isInView(occupation, view))
      scene.cars.push_back({snapshot.names[occupation.car], occupation.lane,
                            toDouble(occupation.from), toDouble(occupation.to), occupation.isClaim,
                            occupation.car == snapshot.ego});
  }
  return scene;
}

Verdict runSnapshotCheck(const TrafficRequest& request, TrafficResult& result) {
  base::Budget budget(request.limits);
  result.isErrorInModel = true;
  const traffic::Snapshot snapshot = traffic::parseSnapshot(request.model, budget);
  result.isErrorInModel = false;
  const traffic::Mlsl formula = traffic::parseMlsl(request.formula, &snapshot);
  result.cars = snapshot.road.getCarCount();
  result.breaches = traffic::listSanityViolations(snapshot);
  addNoteOnCarsOutsideView(snapshot, result.notes);
  traffic::RoadEvaluator evaluator(formula, snapshot.road, budget);
  evaluator[traffic::kEgo].car = snapshot.ego.value_or(traffic::CarId{});
  const bool holds = evaluator.isSatisfied(formula, snapshot.road.getView());
  result.time = budget.getElapsedTime();
  tryAddEvidence("evidence", result.notes, [&] {
    result.evidence =
        traffic::buildRoadEvidence(formula, holds, snapshot.road.getView(), evaluator,
                                   [&](traffic::CarId car) { return snapshot.names[car]; });
  });
  if (request.wantsSvg) {
    render::RoadScene scene = buildRoadScene(snapshot);
    scene.title =
        (holds ? "Holds: " : "Fails: ") + text::formatOnOneLine(formula.text, kMaxTitleLength);
    scene.evidence = result.evidence;
    result.svg = render::renderRoadSvg(scene);
  }
  return holds ? Verdict::Holds : Verdict::Fails;
}

}  // namespace
}  // namespace detail::api

TrafficResult traffic(const TrafficRequest& request) {
  TrafficResult result;
  static_cast<Outcome&>(result) =
      detail::api::runGuarded([&] { return detail::api::runSnapshotCheck(request, result); });
  return result;
}

}  // namespace tactus
