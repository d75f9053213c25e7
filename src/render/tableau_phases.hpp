// The three phases of a tableau, as text and graphs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/dot_graph.hpp"
#include "tactus/tableau.hpp"

namespace tactus::detail::render {

// The states of `prestate` that this phase has.
std::vector<std::size_t> listStatesInPhase(const TableauView& tableau, Phase phase,
                                           std::size_t prestate);
// Sentences that say what this is, unless it is the whole tableau of the formula as given.
std::vector<std::string> listTableauNotices(const TableauView& tableau);
// As in "Phase 2: initial tableau".
std::string_view getPhaseTitle(Phase phase);
// The counts of nodes and edges.
std::string formatPhaseStatistics(const TableauView& tableau, Phase phase);
DotGraph buildPhaseGraph(const TableauView& tableau, Phase phase);

// The titles, statistics and lists of all three.
std::string formatTableau(const TableauView& tableau);

}  // namespace tactus::detail::render
