#include "render/road_svg.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <format>
#include <tuple>
#include <utility>

#include "render/html.hpp"
#include "render/traffic_text.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

constexpr double kWidth = 1000;
constexpr double kLeft = 64;
constexpr double kRoadWidth = kWidth - kLeft - 28;
constexpr double kLaneHeight = 48;
constexpr double kLineHeight = 20;
constexpr double kCharacterWidth = 7.2;
constexpr double kOverviewHeight = 16;
constexpr std::size_t kOverviewBinCount = 227;
constexpr std::size_t kMaxDrawnFacts = 16;
constexpr std::size_t kMaxLabelLength = 128;
// A typical car should be wide enough for its name.
constexpr double kCarLengthsPerWindow = 22;
constexpr std::string_view kHighlightColour = "#c2410c";

struct RoadWindow {
  double from;
  double to;
};

double parseFraction(const std::string& number) {
  const std::size_t slash = number.find('/');
  return std::stod(number) / (slash == std::string::npos ? 1 : std::stod(number.substr(slash + 1)));
}

class RoadRenderer {
 public:
  explicit RoadRenderer(const RoadScene& scene)
      : scene_(scene),
        facts_(scene.evidence.first(std::min(scene.evidence.size(), kMaxDrawnFacts))),
        window_(chooseWindow()) {}

  std::string renderSvg() {
    drawText(kLeft, 26, scene_.title, R"(font-size="15" font-weight="bold")");
    double top = 48;
    if (window_.from > scene_.from || window_.to < scene_.to) top = drawOverview(top);
    top = drawLegend(drawAxis(drawLanes(top)));
    return std::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" height="{1}" )"
        R"(font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#101828">)"
        "\n<rect width=\"{0}\" height=\"{1}\" fill=\"white\"/>\n{2}</svg>\n",
        kWidth, top, body_);
  }

 private:
  [[nodiscard]] bool isNamed(const RoadScene::Car& car) const {
    return std::any_of(facts_.begin(), facts_.end(), [&](const RoadFact& fact) {
      return fact.kind == RoadFact::Kind::Car && fact.value == car.name;
    });
  }

  [[nodiscard]] bool isHighlighted(const RoadFact& fact) const {
    return !fact.from.empty() && fact.lowLane <= fact.highLane &&
           (fact.kind == RoadFact::Kind::Holds ||
            parseFraction(fact.to) - parseFraction(fact.from) < scene_.to - scene_.from);
  }

  // Covers the first interval of the evidence, and as many further ones as fit.
  [[nodiscard]] RoadWindow chooseWindow() const {
    std::vector<double> lengths;
    std::vector<RoadWindow> targets;
    for (const RoadFact& fact : facts_) {
      if (isHighlighted(fact))
        targets.push_back({parseFraction(fact.from), parseFraction(fact.to)});
    }
    for (const RoadScene::Car& car : scene_.cars) {
      lengths.push_back(car.to - car.from);
      if (isNamed(car)) targets.push_back({car.from, car.to});
    }
    const auto ego = std::find_if(scene_.cars.begin(), scene_.cars.end(),
                                  [](const auto& car) { return car.isEgo; });
    if (ego != scene_.cars.end()) targets.push_back({ego->from, ego->to});
    std::sort(lengths.begin(), lengths.end());
    const double width = lengths.empty() ? 0 : kCarLengthsPerWindow * lengths[lengths.size() / 2];
    if (width == 0 || scene_.to - scene_.from <= 1.5 * width) return {scene_.from, scene_.to};
    std::stable_partition(targets.begin(), targets.end(),
                          [&](RoadWindow target) { return target.to - target.from < width; });
    RoadWindow focus =
        targets.empty()
            ? RoadWindow{scene_.from, scene_.from}
            : RoadWindow{targets[0].from, std::min(targets[0].to, targets[0].from + width / 2)};
    for (const RoadWindow target : targets) {
      const RoadWindow merged{std::min(focus.from, target.from), std::max(focus.to, target.to)};
      if (merged.to - merged.from < 0.9 * width) focus = merged;
    }
    const double from =
        std::clamp((focus.from + focus.to - width) / 2, scene_.from, scene_.to - width);
    return {from, from + width};
  }

  static double scaleToWindow(RoadWindow window, double index) {
    const double fraction =
        window.to > window.from ? (index - window.from) / (window.to - window.from) : 0.5;
    return kLeft + kRoadWidth * std::clamp(fraction, 0.0, 1.0);
  }
  [[nodiscard]] double getX(double index) const { return scaleToWindow(window_, index); }
  [[nodiscard]] bool isShown(double from, double to) const {
    return to >= window_.from && from <= window_.to;
  }

  void drawRectangle(double x, double y, double width, double height, std::string_view style) {
    body_ +=
        std::format("<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" {}/>\n", x,
                    y, width, height, style);
  }
  void drawLine(double x, double y, double toX, double toY, std::string_view style) {
    body_ += std::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" {}/>\n", x, y, toX, toY, style);
  }
  void drawText(double x, double y, std::string_view text, std::string_view style) {
    const std::string_view shown = text::getFirstCharacters(text, kMaxLabelLength);
    body_ += std::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}{}</text>\n", x, y, style,
                         escapeMarkup(shown), shown.size() < text.size() ? "..." : "");
  }

  // Each of these takes the y coordinate of its top, and returns that of its bottom.
  double drawOverview(double top) {
    const RoadWindow whole{scene_.from, scene_.to};
    std::vector<double> counts(kOverviewBinCount);
    for (const RoadScene::Car& car : scene_.cars)
      ++counts[std::min(static_cast<std::size_t>((scaleToWindow(whole, car.from) - kLeft) /
                                                 kRoadWidth * kOverviewBinCount),
                        kOverviewBinCount - 1)];
    const double maxCount = *std::max_element(counts.begin(), counts.end());
    top += 14;
    drawText(kLeft, top - 5, std::format("{:.10g}", scene_.from), R"(fill="#475467")");
    drawText(kLeft + kRoadWidth / 2, top - 5, "the whole view, darker where there are more cars",
             R"(fill="#475467" text-anchor="middle")");
    drawText(kLeft + kRoadWidth, top - 5, std::format("{:.10g}", scene_.to),
             R"(fill="#475467" text-anchor="end")");
    drawRectangle(kLeft, top, kRoadWidth, kOverviewHeight, R"(fill="#f2f4f7")");
    for (std::size_t bin = 0; bin < kOverviewBinCount; ++bin) {
      if (counts[bin] == 0) continue;
      drawRectangle(kLeft + kRoadWidth * static_cast<double>(bin) / kOverviewBinCount, top,
                    kRoadWidth / kOverviewBinCount, kOverviewHeight,
                    std::format(R"(fill="#98a2b3" opacity="{:.2f}")", counts[bin] / maxCount));
    }
    const double from = scaleToWindow(whole, window_.from);
    const double to = std::max(scaleToWindow(whole, window_.to), from + 2);
    const std::string style = std::format(R"(stroke="{}" fill="none")", kHighlightColour);
    drawRectangle(from, top - 2, to - from, kOverviewHeight + 4, style + R"( stroke-width="2")");
    drawLine(from, top + kOverviewHeight + 2, kLeft, top + 56, style + R"( opacity="0.4")");
    drawLine(to, top + kOverviewHeight + 2, kLeft + kRoadWidth, top + 56,
             style + R"( opacity="0.4")");
    std::size_t number = 0;
    for (const RoadFact& fact : facts_) {
      if (!isHighlighted(fact)) continue;
      ++number;
      if (!isShown(parseFraction(fact.from), parseFraction(fact.to)))
        drawBadge(scaleToWindow(whole, parseFraction(fact.from)), top + kOverviewHeight / 2,
                  number);
    }
    return top + 56;
  }

  double drawLanes(double top) {
    const auto getLaneTop = [&](int lane) { return top + kLaneHeight * (scene_.highLane - lane); };
    const double bottom = getLaneTop(scene_.lowLane - 1);
    drawRectangle(kLeft, top, kRoadWidth, bottom - top, R"(fill="#f2f4f7" stroke="#667085")");
    for (int lane = scene_.lowLane; lane <= scene_.highLane; ++lane) {
      drawText(kLeft - 8, getLaneTop(lane) + kLaneHeight / 2 + 4, std::format("lane {}", lane),
               R"(text-anchor="end" fill="#475467")");
      if (lane < scene_.highLane)
        drawLine(kLeft, getLaneTop(lane), kLeft + kRoadWidth, getLaneTop(lane),
                 R"(stroke="#98a2b3" stroke-dasharray="10 8")");
    }
    for (const RoadScene::Car& car : scene_.cars) {
      if (isShown(car.from, car.to)) drawCar(car, getLaneTop(car.lane));
    }
    std::vector<std::tuple<double, double, std::size_t>> badges;
    std::size_t number = 0;
    for (const RoadFact& fact : facts_) {
      if (!isHighlighted(fact)) continue;
      ++number;
      if (!isShown(parseFraction(fact.from), parseFraction(fact.to))) continue;
      const double from = getX(parseFraction(fact.from));
      const double width = std::max(getX(parseFraction(fact.to)) - from, 2.0);
      drawRectangle(from, getLaneTop(fact.highLane) + 2, width,
                    getLaneTop(fact.lowLane - 1) - getLaneTop(fact.highLane) - 4,
                    std::format(R"(class="marked" fill="{0}" fill-opacity="0.12" stroke="{0}" )"
                                R"(stroke-width="2")",
                                kHighlightColour));
      badges.emplace_back(from + width / 2 + 18 * static_cast<double>(fact.depth),
                          getLaneTop(fact.highLane) + 2, number);
    }
    for (const auto& [x, y, shown] : badges) drawBadge(x, y, shown);
    return bottom;
  }

  void drawCar(const RoadScene::Car& car, double top) {
    const double from = getX(car.from);
    const double width = std::max(getX(car.to) - from, 1.0);
    drawRectangle(from, top + 13, width, kLaneHeight - 24,
                  formatCarStyle(car.isClaim, car.isEgo) +
                      (isNamed(car) ? R"( class="marked" stroke-width="2.5")" : ""));
    if (isNamed(car) || car.isEgo ||
        kCharacterWidth * static_cast<double>(text::countCharacters(car.name)) < width + 6)
      drawText(from + width / 2, top + kLaneHeight / 2 + 5, car.name,
               isNamed(car) ? R"(text-anchor="middle" font-size="11" font-weight="bold")"
                            : R"(text-anchor="middle" font-size="11")");
  }

  static std::string formatCarStyle(bool isClaim, bool isEgo) {
    const auto [fill, stroke] =
        isEgo ? std::pair("#6ce9a6", "#027a48") : std::pair("#b2ddff", "#175cd3");
    return std::format(
        R"(rx="3" fill="{}" stroke="{}" {})", fill, stroke,
        isClaim ? R"(fill-opacity="0.15" stroke-dasharray="4 3")" : R"(fill-opacity="0.75")");
  }

  void drawBadge(double x, double y, std::size_t number) {
    drawRectangle(x - 8, y - 8, 16, 16, std::format(R"(rx="8" fill="{}")", kHighlightColour));
    drawText(x, y + 4, std::to_string(number),
             R"(text-anchor="middle" fill="white" font-size="11" font-weight="bold")");
  }

  double drawAxis(double top) {
    const double width = window_.to - window_.from;
    double step = width > 0 ? std::pow(10, std::floor(std::log10(width / 4))) : 1;
    for (const double factor : {2.0, 2.5}) step *= width / step > 12 ? factor : 1;
    const double first = width > 0 ? std::ceil(window_.from / step) * step : window_.from;
    for (int tick = 0; tick <= 12 && first + tick * step <= window_.to; ++tick) {
      const double x = getX(first + tick * step);
      drawLine(x, top, x, top + 5, R"(stroke="#667085")");
      drawText(x, top + 18, std::format("{:.10g}", first + tick * step),
               R"(text-anchor="middle" fill="#475467")");
    }
    return top + 34;
  }

  double drawLegend(double top) {
    double x = kLeft;
    for (const std::string_view kind : {"reservation", "claim", "ego"}) {
      drawRectangle(x, top, 26, 14, formatCarStyle(kind == "claim", kind == "ego"));
      drawText(x + 32, top + 11, kind, R"(fill="#475467")");
      x += 52 + kCharacterWidth * static_cast<double>(kind.size());
    }
    top += 40;
    std::size_t number = 0;
    for (const RoadFact& fact : facts_) {
      const double indent = kLeft + 18 * static_cast<double>(fact.depth);
      if (isHighlighted(fact)) drawBadge(indent + 8, top - 4, ++number);
      drawText(indent + 24, top, formatRoadFact(fact), R"(font-size="13" xml:space="preserve")");
      top += kLineHeight;
    }
    return top;
  }

  const RoadScene& scene_;
  std::span<const RoadFact> facts_;
  RoadWindow window_;
  std::string body_;
};

}  // namespace

std::string renderRoadSvg(const RoadScene& scene) {
  return RoadRenderer(scene).renderSvg();
}

}  // namespace tactus::detail::render
