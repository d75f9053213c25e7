// A parity game in PGSolver's format, which is max-even for player 0.
#pragma once

#include <string>

#include "games/explicit_game.hpp"

namespace tactus::detail::render {

// Player 0 is Even.
std::string renderPgSolver(games::ExplicitGame game);

}  // namespace tactus::detail::render
