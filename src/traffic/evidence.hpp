// The cars, numbers, lanes and chop points that make a formula true or false of a view.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "tactus/traffic.hpp"
#include "traffic/evaluator.hpp"

namespace tactus::detail::traffic {

using CarNameLookup = std::function<std::string_view(CarId)>;

// `holds` is the value of `formula`. If `isRoot`, that value is not listed as a fact. The list may
// end early at a number that cannot be represented exactly.
std::vector<RoadFact> buildRoadEvidence(const Mlsl& formula, bool holds, const View& view,
                                        RoadEvaluator& evaluator, const CarNameLookup& getCarName,
                                        bool isRoot = true);

}  // namespace tactus::detail::traffic
