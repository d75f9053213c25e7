// The input files that a SUMO configuration (.sumocfg) names, and the options whose simulations
// MLSL cannot represent.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"

namespace tactus::detail::traffic {

struct SumoConfig {
  std::string networkFile;             // empty if there is none
  std::vector<std::string> typeFiles;  // route files and additional files
  bool usesInternalLanes = true;
};

// Throws `InputError`.
SumoConfig readSumoConfig(const std::string& path, base::Budget& budget);

// Throws `InputError` if the SUMO option with this value moves vehicles other than in whole lanes.
void rejectUnsupportedOption(std::string_view option, std::string_view value);

// The options that SUMO repeats in the comment at the top of each output file.
struct RecordedOptions {
  bool usesGeoCoordinates = false;
};

// Returns nothing if `comment` is another comment. Throws as `rejectUnsupportedOption` does.
std::optional<RecordedOptions> parseRecordedOptions(std::string_view comment);

// Whether SUMO reads `value` as the Boolean true.
bool isTrueValue(std::string_view value);

// The path of `reference`, which is relative to the directory of `referringFile` unless absolute.
std::string resolveFileReference(const std::string& referringFile, std::string_view reference);

}  // namespace tactus::detail::traffic
