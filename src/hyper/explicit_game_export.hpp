// Exports the game explicitly, with a vertex for each position and each stage of a round.
#pragma once

#include <cstddef>
#include <optional>

#include "games/explicit_game.hpp"
#include "hyper/game.hpp"

namespace tactus::detail::hyper {

inline constexpr std::size_t kMaxExportedEdges = 5'000'000;

// Vertex 0 is initial. Returns nullopt if there are more than `kMaxExportedEdges` edges.
std::optional<games::ExplicitGame> buildExplicitGame(const Program& program, HyperFormula& formula,
                                                     base::Budget& budget);

}  // namespace tactus::detail::hyper
