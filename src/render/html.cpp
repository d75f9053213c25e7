#include "render/html.hpp"

#include <algorithm>
#include <cstdint>
#include <format>

#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

enum class MarkupContext : std::uint8_t { Text, HtmlAttribute };

// XML has no way to write most control characters, so they become U+FFFD. An HTML attribute keeps
// those of ASCII as character references, since the page sends names back from attributes.
std::string escapeFor(MarkupContext context, std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const char byte = text[0];
    const bool isAscii = static_cast<unsigned char>(byte) < 0x80;
    const std::size_t length = isAscii ? 1 : text::decodeFirstCharacter(text).bytes;
    switch (byte) {
      case '&': result += "&amp;"; break;
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '"': result += "&quot;"; break;
      default:
        if ((byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t') {
          result += byte;
        } else if (isAscii && context == MarkupContext::HtmlAttribute) {
          result += std::format("&#{};", int{byte});
        } else {
          result += text::makePrintable(text.substr(0, length));
        }
    }
    text.remove_prefix(length);
  }
  return result;
}

}  // namespace

std::string escapeMarkup(std::string_view text) {
  return escapeFor(MarkupContext::Text, text);
}

Html Html::fromMarkup(std::string markup) {
  Html html;
  html.markup_ = std::move(markup);
  return html;
}

Html makeElement(std::string_view selector, HtmlAttributes attributes, const Html& content) {
  const std::string_view tag = selector.substr(0, selector.find('.'));
  std::string classes(selector.substr(std::min(tag.size() + 1, selector.size())));
  std::replace(classes.begin(), classes.end(), '.', ' ');
  std::string markup = "<" + std::string(tag);
  const auto add = [&](std::string_view name, std::string_view value) {
    if (value.empty()) return;
    markup.append(" ").append(name).append("=\"");
    markup.append(escapeFor(MarkupContext::HtmlAttribute, value)).append("\"");
  };
  add("class", classes);
  for (const auto& [name, value] : attributes) add(name, value);
  markup.append(">").append(content.getMarkup()).append("</").append(tag).append(">");
  return Html::fromMarkup(std::move(markup));
}

}  // namespace tactus::detail::render
