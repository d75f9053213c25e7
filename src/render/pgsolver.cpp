#include "render/pgsolver.hpp"

#include <algorithm>
#include <format>
#include <iterator>

namespace tactus::detail::render {

std::string renderPgSolver(games::ExplicitGame game) {
  std::uint32_t top = 0;
  for (const games::ExplicitGame::Label& label : game.vertices)
    top = std::max(top, base::toIndex(label.priority));
  top += top % 2;
  base::makeSet(game.edges);
  std::string text = std::format("parity {};\n", game.vertices.size() - 1);
  auto edge = game.edges.begin();
  for (const games::Vertex vertex : game.vertices.getIds()) {
    const auto [owner, priority] = game.vertices[vertex];
    std::format_to(std::back_inserter(text), "{} {} {}", base::toIndex(vertex),
                   top - base::toIndex(priority), base::toIndex(owner));
    for (char separator = ' '; edge != game.edges.end() && edge->first == vertex;
         ++edge, separator = ',')
      text.append(1, separator).append(std::to_string(base::toIndex(edge->second)));
    text += ";\n";
  }
  return text;
}

}  // namespace tactus::detail::render
