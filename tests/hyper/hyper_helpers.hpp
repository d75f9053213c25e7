// Program text and exported games, for the tests of `hyper`.
#pragma once

#include <boost/algorithm/string/replace.hpp>
#include <cstddef>
#include <format>
#include <sstream>
#include <string>

#include "base/budget.hpp"
#include "games/explicit_game.hpp"
#include "helpers/property.hpp"
#include "tactus/limits.hpp"

namespace tactus::detail::test {

inline std::string buildProgram(const std::string& variables, const std::string& body) {
  return "==DOMAIN==\n" + variables + "\n==BEGIN==\n" + body + "\n==END==\n";
}

inline Limits selectBddEngine() {
  Limits limits;
  limits.options = {{"hyper.turns.sat", 0}};
  return limits;
}

// With a low ratio, even small functions start uninterpreted.
inline Limits generateSatEngine() {
  Limits limits;
  limits.options = {{"hyper.bdd", 0},
                    {"hyper.abstraction-ratio", generateElement({0, 1})},
                    {"hyper.simulation-percent", generateElement({0, 30})}};
  return limits;
}

inline bool doesPlayerZeroWin(const std::string& pgsolver) {
  std::istringstream in(boost::replace_all_copy(pgsolver, ",", " "));
  std::string line;
  std::getline(in, line, ';');
  games::ExplicitGame game;
  for (std::size_t id = 0, priority = 0, owner = 0;
       in >> id >> priority >> owner && std::getline(in, line, ';');) {
    game.vertices.add(
        {base::toId<games::Player>(owner), base::toId<games::Priority>(1000 - priority)});
    std::istringstream successors(line);
    for (std::size_t next = 0; successors >> next;)
      game.edges.emplace_back(base::toId<games::Vertex>(id), base::toId<games::Vertex>(next));
  }
  require(pgsolver.starts_with(std::format("parity {};", game.vertices.size() - 1)), "the header");
  base::Budget budget;
  return games::solveParityGame(game, budget).getWinner(games::Vertex{0}) == games::Player::Even;
}

}  // namespace tactus::detail::test
