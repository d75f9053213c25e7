#include "render/signal_plot.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <string_view>
#include <utility>

#include "render/html.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

class PlotRenderer {
 public:
  explicit PlotRenderer(const SignalPlot& plot) : plot_(plot) {}

  std::string renderSvg() {
    drawText(kLeft, 24, plot_.title, R"(font-size="15" font-weight="bold")", 100);
    double top = kTop;
    if (!plot_.steps.empty()) {
      for (const SignalPlot::Series& series : plot_.series) top = drawSeries(series, top);
      drawViolation(top);
      drawAxis(top);
    }
    return std::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
        R"(font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#101828">)"
        "\n<rect width=\"{0}\" height=\"{1}\" fill=\"white\"/>\n{2}</svg>\n",
        kWidth, top + 44, body_);
  }

 private:
  static constexpr double kWidth = 1000;
  static constexpr double kLeft = 100;
  static constexpr double kRight = kWidth - 30;
  static constexpr double kTop = 52;
  static constexpr double kLevelHeight = 20;
  static constexpr double kNumericHeight = 100;
  static constexpr double kCharacterWidth = 7;
  static constexpr std::size_t kMaxMarkedSteps = 150;
  static constexpr std::size_t kMaxLevelLabels = 8;

  [[nodiscard]] double getX(std::size_t step) const {
    const double start = plot_.steps.front().position;
    const double length = plot_.steps.back().position - start;
    return kLeft +
           (kRight - kLeft) * (length > 0 ? (plot_.steps[step].position - start) / length : 0);
  }

  void drawText(double x, double y, std::string_view text, std::string_view style,
                std::size_t maxLength) {
    body_ += std::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, style,
                         escapeMarkup(text::formatOnOneLine(text, maxLength)));
  }

  void drawLine(double x1, double y1, double x2, double y2, std::string_view style) {
    body_ += std::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" {}/>\n", x1, y1, x2, y2, style);
  }

  // The values that get a line and a label, by priority.
  static std::vector<double> listLevels(const SignalPlot::Series& series) {
    std::vector<double> levels = series.thresholds;
    if (!series.labels.empty()) levels = series.values;
    if (series.labels.size() == 2) levels = {0, 1};
    std::vector<double> all = series.values;
    all.append_range(levels);
    const auto [low, high] = std::ranges::minmax(all);
    levels.insert(series.thresholds.empty() ? levels.begin() : levels.end(), {low, high});
    return levels;
  }

  double drawSeries(const SignalPlot::Series& series, double top) {
    drawText(kLeft, top + 12, series.name, R"(font-weight="bold")", 100);
    const std::vector<double> levels = listLevels(series);
    const auto [low, high] = std::ranges::minmax(levels);
    const double height =
        series.labels.empty()
            ? kNumericHeight
            : kLevelHeight * std::clamp(high - low, 1.0, static_cast<double>(kMaxLevelLabels));
    const double bottom = top + 24 + height;
    const auto getY = [&](double value) {
      const double share = (value - low) / (high - low);
      return bottom - height * (std::isfinite(share) ? share : 0.5);
    };
    std::vector<double> labelledYs;
    for (const double level : levels) {
      const double y = getY(level);
      if (std::ranges::any_of(labelledYs, [&](double other) { return std::abs(other - y) < 12; }))
        continue;
      labelledYs.push_back(y);
      const bool hasLabel = level >= 0 && level < static_cast<double>(series.labels.size());
      drawText(
          kLeft - 8, y + 4,
          hasLabel ? series.labels[static_cast<std::size_t>(level)] : std::format("{:.7g}", level),
          R"(text-anchor="end" fill="#475467")", 12);
      drawLine(kLeft, y, kRight, y,
               std::ranges::contains(series.thresholds, level)
                   ? R"(stroke="#475467" stroke-dasharray="5 4")"
                   : R"(stroke="#e4e7ec")");
    }
    // A value holds until the next step.
    std::string path = std::format("M{:.1f} {:.1f}", getX(0), getY(series.values[0]));
    for (std::size_t step = 0; step < series.values.size(); ++step) {
      const double y = getY(series.values[step]);
      path += std::format("H{:.1f}V{:.1f}", getX(step), y);
      if (series.values.size() <= kMaxMarkedSteps)
        body_ += std::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"2.5\" fill=\"#175cd3\"/>\n",
                             getX(step), y);
    }
    body_ += std::format("<path d=\"{}\" fill=\"none\" stroke=\"#175cd3\" stroke-width=\"1.5\"/>\n",
                         path);
    return bottom + 14;
  }

  void drawViolation(double bottom) {
    if (!plot_.verdictStep) return;
    const double end = getX(*plot_.verdictStep);
    const double start = getX(plot_.violationStart.value_or(*plot_.verdictStep));
    body_ += std::format(
        "<rect x=\"{:.1f}\" y=\"{}\" width=\"{:.1f}\" height=\"{}\" fill=\"#c2410c\" "
        "opacity=\"0.12\" class=\"marked\"/>\n",
        start, kTop, end - start, bottom - kTop);
    drawLine(end, kTop, end, bottom, R"(stroke="#c2410c" stroke-width="1.5")");
    drawText(end, kTop - 6, "fails", R"(text-anchor="middle" fill="#c2410c")", 10);
  }

  void drawAxis(double top) {
    drawLine(kLeft, top, kRight, top, R"(stroke="#475467")");
    double nextFreeX = 0;
    for (std::size_t step = 0; step < plot_.steps.size(); ++step) {
      const std::string& label = plot_.steps[step].label;
      const double x = getX(step);
      const double halfWidth = kCharacterWidth * static_cast<double>(label.size()) / 2;
      if (x - halfWidth < nextFreeX || x + halfWidth > kWidth) continue;
      nextFreeX = x + halfWidth + 30;
      drawLine(x, top, x, top + 5, R"(stroke="#475467")");
      drawText(x, top + 18, label, R"(text-anchor="middle")", 40);
    }
    drawText(kRight, top + 36, plot_.axisName, R"(text-anchor="end" fill="#475467")", 40);
  }

  const SignalPlot& plot_;
  std::string body_;
};

}  // namespace

std::string renderSignalPlot(const SignalPlot& plot) {
  return PlotRenderer(plot).renderSvg();
}

}  // namespace tactus::detail::render
