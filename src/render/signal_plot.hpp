// Draws signals over a range of steps, one below the other.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace tactus::detail::render {

struct SignalPlot {
  struct Series {
    std::string name;
    std::vector<double> values = {};       // by step
    std::vector<std::string> labels = {};  // of the values 0, 1 and so on, unless it is numeric
    std::vector<double> thresholds = {};
  };
  struct Step {
    double position;  // its time, or else its number
    std::string label;
  };

  std::string title;
  std::string axisName;
  std::vector<Step> steps = {};
  std::vector<Series> series = {};
  // Indices into `steps`: the first step that is violated, and the step of the verdict.
  std::optional<std::size_t> violationStart = {};
  std::optional<std::size_t> verdictStep = {};
};

std::string renderSignalPlot(const SignalPlot& plot);

}  // namespace tactus::detail::render
