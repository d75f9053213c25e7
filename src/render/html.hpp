// Markup in which text stays text: a string becomes `Html` only by being escaped.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace tactus::detail::render {

// For the text of an element of HTML or SVG, and for an attribute in double quotes. Control
// characters other than tab and line feed, and whatever else XML forbids, become U+FFFD.
std::string escapeMarkup(std::string_view text);

class Html {
 public:
  Html() = default;
  Html(std::string_view text) : markup_(escapeMarkup(text)) {}
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}
  // For markup that was escaped when it was made, such as a picture.
  static Html fromMarkup(std::string markup);

  Html& operator+=(const Html& more) {
    markup_ += more.markup_;
    return *this;
  }
  friend Html operator+(Html first, const Html& second) { return std::move(first += second); }

  [[nodiscard]] bool empty() const { return markup_.empty(); }
  [[nodiscard]] const std::string& getMarkup() const { return markup_; }

 private:
  std::string markup_;
};

// Those with an empty value are left out.
using HtmlAttributes = std::initializer_list<std::pair<std::string_view, std::string_view>>;

// `selector` is a tag, with a dot before each class, as in "p.note".
Html makeElement(std::string_view selector, HtmlAttributes attributes, const Html& content);
inline Html makeElement(std::string_view selector, const Html& content) {
  return makeElement(selector, {}, content);
}

// `renderItem` of each item, with `separator` between them.
template <class Items, class RenderItem>
Html joinHtml(const Items& items, const Html& separator, RenderItem renderItem) {
  Html all;
  bool isFirst = true;
  for (const auto& item : items) {
    if (!std::exchange(isFirst, false)) all += separator;
    all += renderItem(item);
  }
  return all;
}

}  // namespace tactus::detail::render
