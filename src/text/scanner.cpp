#include "text/scanner.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <format>
#include <utility>

#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::text {

Scanner::Scanner(std::string_view text, CommentStyle comments)
    : comments_(comments),
      text_(stripByteOrderMark(text)),
      rest_(text_),
      lastEnd_(text_.data()),
      uncounted_(text_) {
  skipBlanks();
}

Scanner::NestingGuard::NestingGuard(Scanner& scanner) : scanner_(scanner) {
  if (scanner.depth_ == kMaxDepth)
    scanner.fail(formatNestingError("the input", kMaxDepth), scanner.rest_);
  ++scanner.depth_;
}

std::string_view Scanner::getTextSince(std::string_view start) const {
  return {start.data(), lastEnd_};
}

std::size_t Scanner::getLineNumber() {
  if (uncounted_.data() > rest_.data()) {
    uncounted_ = text_;
    line_ = 1;
  }
  while (uncounted_.data() < rest_.data()) {
    if (isLineEnd(uncounted_[0]) && !uncounted_.starts_with("\r\n")) ++line_;
    uncounted_.remove_prefix(1);
  }
  return line_;
}

void Scanner::setRemainingText(std::string_view span) {
  rest_ = span;
  take(0);
}

std::string_view Scanner::take(std::size_t bytes) {
  const std::string_view token = rest_.substr(0, bytes);
  rest_.remove_prefix(bytes);
  lastEnd_ = rest_.data();
  skipBlanks();
  return token;
}

std::string_view Scanner::peekWord() const {
  return getLeadingIdentifier(rest_);
}

bool Scanner::isNext(std::string_view token) const {
  const auto equalsIgnoringCase = [](unsigned char a, unsigned char b) {
    return a == b || std::tolower(a) == std::tolower(b);
  };
  return rest_.size() >= token.size() &&
         std::equal(token.begin(), token.end(), rest_.begin(), equalsIgnoringCase) &&
         (std::isalpha(static_cast<unsigned char>(token.back())) == 0 ||
          getLeadingIdentifier(rest_.substr(token.size())).empty());
}

bool Scanner::accept(std::string_view token) {
  if (!isNext(token)) return false;
  take(token.size());
  return true;
}

void Scanner::expect(std::string_view token) {
  if (!accept(token)) failExpecting(std::format("'{}'", token));
}

std::size_t Scanner::takeNumber(std::string_view description, std::size_t maxValue) {
  const std::string_view word = peekWord();
  std::size_t number = maxValue + 1;
  const char* const end = word.data() + word.size();
  if (word.empty() || std::from_chars(word.data(), end, number).ptr != end)
    failExpecting(description);
  if (number > maxValue) failExpecting(std::format("{} up to {}", description, maxValue));
  take(word.size());
  return number;
}

void Scanner::fail(std::string message, std::string_view sourceSpan) const {
  throw InputError(std::move(message), text_, sourceSpan);
}

void Scanner::failExpecting(std::string_view expected) const {
  if (rest_.empty())
    fail(std::format("expected {}, found the end of the input", expected),
         std::string_view(lastEnd_, lastEnd_));
  if (decodeFirstCharacter(rest_).code.value_or(0) == 0)
    fail("this is not UTF-8 text; save it as UTF-8", rest_);
  const std::string_view word = peekWord();
  fail(std::format("expected {}, found '{}'", expected,
                   abbreviateText(word.empty() ? getFirstCharacters(rest_, 1) : word)),
       rest_);
}

void Scanner::skipBlanks() {
  using enum CommentStyle;
  const bool hasSlashComments = comments_ == SlashesOrHash || comments_ == NestedSlashes;
  const bool hasHashComments = comments_ == SlashesOrHash || comments_ == Hash;
  while (true) {
    rest_ = stripLeadingSpaces(rest_);
    if (((comments_ == Dashes || comments_ == DashesWithBlocks) && rest_.starts_with("--")) ||
        (hasSlashComments && rest_.starts_with("//")) ||
        (hasHashComments && rest_.starts_with('#'))) {
      takeLine(rest_);
    } else if (hasSlashComments && rest_.starts_with("/*")) {
      skipBlockComment();
    } else if (comments_ == DashesWithBlocks && rest_.starts_with("/--")) {
      const std::size_t end = rest_.find("--/", 3);
      if (end == std::string_view::npos) fail("this comment is never closed", rest_);
      rest_.remove_prefix(end + 3);
    } else {
      return;
    }
  }
}

void Scanner::skipBlockComment() {
  const std::string_view start = rest_;
  rest_.remove_prefix(2);
  for (std::size_t depth = 1; depth > 0;) {
    if (rest_.empty()) fail("this comment is never closed", start);
    const bool isOpener = comments_ == CommentStyle::NestedSlashes && rest_.starts_with("/*");
    const bool isCloser = rest_.starts_with("*/");
    if (isOpener) ++depth;
    if (isCloser) --depth;
    rest_.remove_prefix(isOpener || isCloser ? 2 : 1);
  }
}

}  // namespace tactus::detail::text
