#include "text/input_error.hpp"

#include <algorithm>
#include <utility>

#include "text/utf8.hpp"

namespace tactus::detail::text {
namespace {

constexpr std::size_t kExcerptRadius = 60;  // characters on each side of the location
constexpr std::string_view kEllipsis = "...";

std::size_t computeLineNumber(std::string_view before) {
  std::size_t line = 1;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (isLineEnd(before[i]) && before.substr(i, 2) != "\r\n") ++line;
  }
  return line;
}

}  // namespace

InputError::InputError(std::string message) {
  diagnostic_.message = std::move(message);
}

InputError::InputError(std::string message, SourceLocation location)
    : InputError(std::move(message)) {
  diagnostic_.line = location.line;
  diagnostic_.column = location.column;
}

InputError::InputError(std::string message, std::string_view text, std::size_t offset)
    : InputError(std::move(message)) {
  // On the first line, `npos + 1` wraps around to 0.
  const std::size_t lineStart = text.substr(0, offset).find_last_of(kLineEnds) + 1;
  std::string_view before = text.substr(lineStart, offset - lineStart);
  const std::string_view after =
      text.substr(offset, text.find_first_of(kLineEnds, offset) - offset);
  const std::size_t characters = countCharacters(before);
  diagnostic_.line = computeLineNumber(text.substr(0, offset));
  diagnostic_.column = characters + 1;

  const std::size_t omittedCount = characters - std::min(characters, kExcerptRadius);
  before.remove_prefix(getFirstCharacters(before, omittedCount).size());
  const std::string_view visibleAfter = getFirstCharacters(after, kExcerptRadius);
  std::string& excerpt = diagnostic_.excerpt;
  if (omittedCount > 0) excerpt = kEllipsis;
  excerpt += makePrintable(before);
  diagnostic_.caret = countCharacters(excerpt);
  excerpt += makePrintable(visibleAfter);
  if (visibleAfter.size() < after.size()) excerpt += kEllipsis;
}

InputError::InputError(std::string message, std::string_view text, std::string_view location)
    : InputError(std::move(message), text,
                 static_cast<std::size_t>(location.data() - text.data())) {}

std::string formatNestingError(std::string_view subject, std::size_t maxDepth) {
  return std::string(subject) + " nests more than " + std::to_string(maxDepth) + " levels deep";
}

}  // namespace tactus::detail::text
