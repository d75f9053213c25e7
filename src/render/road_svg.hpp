// Renders a road with its reservations, claims, ego and evidence as SVG. A long road is cropped to
// the evidence, below an overview of the whole.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tactus/traffic.hpp"

namespace tactus::detail::render {

struct RoadScene {
  struct Car {
    std::string_view name;
    int lane;
    double from;
    double to;
    bool isClaim;
    bool isEgo;
  };

  std::string title;
  double from = 0;
  double to = 0;
  int lowLane = 0;
  int highLane = 0;
  std::vector<Car> cars = {};  // those in the view
  std::span<const RoadFact> evidence = {};
};

std::string renderRoadSvg(const RoadScene& scene);

}  // namespace tactus::detail::render
