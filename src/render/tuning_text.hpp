// Engine statistics and tuning options as plain text. No string ends with a line end.
#pragma once

#include <span>
#include <string>

#include "tactus/options.hpp"
#include "tactus/sat_statistics.hpp"

namespace tactus::detail::render {

// One line with the deciding engine and the ticks of each engine, for a batch.
std::string formatStatisticsLine(const SatStatistics& statistics);
std::string formatStatisticsTable(const SatStatistics& statistics);

std::string formatOptionTable(std::span<const OptionInfo> options);
// One object on one line, with the array `options`.
std::string formatOptionsJson(std::span<const OptionInfo> options);

}  // namespace tactus::detail::render
