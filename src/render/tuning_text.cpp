#include "render/tuning_text.hpp"

#include <algorithm>
#include <cstddef>
#include <format>
#include <string_view>

#include "render/outcome_text.hpp"
#include "text/json_writer.hpp"

namespace tactus::detail::render {
namespace {

std::string formatDecidingEngine(const SatStatistics& statistics) {
  return statistics.decidingEngine.empty() ? "no engine decided"
                                           : "decided by " + statistics.decidingEngine;
}

}  // namespace

std::string formatStatisticsLine(const SatStatistics& statistics) {
  std::string text = formatDecidingEngine(statistics);
  for (const EngineStatistics& engine : statistics.engines)
    text += std::format("; {}: {}", engine.name, formatCount(engine.ticks, "tick"));
  return text;
}

std::string formatStatisticsTable(const SatStatistics& statistics) {
  constexpr std::string_view kRow = "\n  {:<16}{:>12}{:>11}{:>11}  {}";
  std::string text = std::format("{}, after {} of preprocessing", formatDecidingEngine(statistics),
                                 formatDuration(statistics.preprocessingTime));
  text += std::format(kRow, "engine", "ticks", "prestates", "states", "time");
  for (const EngineStatistics& engine : statistics.engines) {
    text += std::format(kRow, engine.name, engine.ticks, engine.prestates, engine.states,
                        formatDuration(engine.time));
  }
  return text;
}

std::string formatOptionTable(std::span<const OptionInfo> options) {
  constexpr std::string_view kRow = "{:<{}}  {:>9}  {:<14} {}";
  std::size_t nameWidth = 0;
  for (const OptionInfo& option : options) nameWidth = std::max(nameWidth, option.name.size());
  std::string text = std::format(kRow, "name", nameWidth, "default", "range", "description");
  for (const OptionInfo& option : options) {
    text += '\n' + std::format(kRow, option.name, nameWidth, option.defaultValue,
                               std::format("{}..{}", option.minValue, option.maxValue),
                               option.description);
  }
  return text;
}

std::string formatOptionsJson(std::span<const OptionInfo> options) {
  text::JsonWriter json;
  json.beginObject();
  json.writeKey("options").writeObjects(options, [&](const OptionInfo& option) {
    json.writeMember("name", option.name);
    json.writeMember("default", option.defaultValue);
    json.writeMember("min", option.minValue);
    json.writeMember("max", option.maxValue);
    json.writeMember("description", option.description);
  });
  json.endObject();
  return json.takeText();
}

}  // namespace tactus::detail::render
