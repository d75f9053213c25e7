// The parts that the views of all results are made of. `result.css` styles them, and the page adds
// behaviour to those with `data-` attributes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "render/dot_graph.hpp"
#include "render/html.hpp"
#include "tactus/outcome.hpp"

namespace tactus::detail::render {

// Graphs are laid out here within a budget, or else given as DOT for the page to lay out.
struct Layout {
  base::Budget* budget = nullptr;
};
inline constexpr Layout kInPage;

// The maximum length of any list in a view, which says how many items it omits.
inline constexpr std::size_t kMaxShownItems = 1000;

Html renderBanner(Verdict verdict, std::string_view headline, const Html& subject,
                  std::string_view summary);
// The verdict as a word with a capital letter.
std::string formatHeadline(const Outcome& outcome);
Html renderNotes(std::span<const std::string> notes);
Html renderCard(std::string_view title, std::string_view summary, const Html& body,
                std::string_view id = "");
Html renderTable(std::span<const std::string> headings, const Html& rows);

// `text` is as the printer wrote it.
Html renderFormula(std::string_view text);
Html renderChips(std::span<const std::string> names);
// `name` is that of the files that it is saved as.
Html renderFigure(DotGraph graph, std::string_view name, Layout layout);
Html renderDownloadLink(std::string_view label, std::string_view file, std::string_view text);

// `renderItem` of each index below `count`, or of both ends if there are too many. Each is an
// element with that `tag`, as is the count of omitted items.
template <class RenderItem>
Html renderItems(std::size_t count, std::string_view tag, RenderItem renderItem) {
  Html items;
  for (std::size_t i = 0; i < count; ++i) {
    if (count > kMaxShownItems && i == kMaxShownItems / 2) {
      const Html rest = std::to_string(count - kMaxShownItems) + " more";
      i = count - kMaxShownItems / 2;
      // With `value`, the numbers of an ordered list skip the omitted items.
      items +=
          makeElement(std::string(tag) + ".rest", {{"value", tag == "li" ? std::to_string(i) : ""}},
                      tag == "tr" ? makeElement("td", rest) : rest);
    }
    items += renderItem(i);
  }
  return items;
}

}  // namespace tactus::detail::render
