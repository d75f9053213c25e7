// The results of `english` as plain text. No string ends with a line end.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tactus/english.hpp"

namespace tactus::detail::render {

std::string formatRequirementNames(std::span<const std::size_t> indices,
                                   std::span<const NamedRequirement> requirements);
// Each starts with a line end.
std::string formatRequirementLines(const NamedRequirement& requirement);
std::string formatRequirementLines(std::span<const std::size_t> indices,
                                   std::span<const NamedRequirement> requirements);
// A step at which these are true, as a text trace has it.
std::string formatTraceStep(std::span<const std::string> atoms);

std::string formatRedundancy(const Findings::Finding& finding,
                             std::span<const NamedRequirement> requirements);
std::string formatVacuity(const Findings::Finding& finding,
                          std::span<const NamedRequirement> requirements);
std::string formatFindingsSummary(const EnglishResult& result);
bool hasConflict(const EnglishResult& result);
// Each requirement with its formula and its meaning in plain words.
std::string formatMeanings(const EnglishResult& result);
// With `isList`, each requirement has its name and the atoms follow.
std::string formatEnglishResult(const EnglishResult& result, bool isList);
// One line, for a batch.
std::string formatEnglishLine(const EnglishResult& result);
std::vector<std::string> listEnglishNotes(const EnglishResult& result);

}  // namespace tactus::detail::render
