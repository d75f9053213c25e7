// The three phases of a tableau as cards. A node of a graph links to its entry in the list below.
#pragma once

#include "render/html_parts.hpp"
#include "render/tableau_phases.hpp"

namespace tactus::detail::render {

Html renderPhaseCards(const TableauView& tableau, Layout layout);

}  // namespace tactus::detail::render
