#include "english/tokenizer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <utility>

#include "english/lexicon.hpp"
#include "english/word_classes.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

using Kind = EnglishToken::Kind;

constexpr auto kQuotationMarks = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"\"", "\""}, {"“", "”"}, {"'", "'"}, {"‘", "’"}, {"``", "``"}, {"`", "`"}});

// The auxiliary verb of a negative contraction, or empty.
std::string_view getContractedVerb(std::string_view word) {
  if (word == "cannot" || word == "can't") return "can";
  if (word == "won't") return "will";
  if (word == "shan't") return "shall";
  return word.ends_with("n't") ? word.substr(0, word.size() - 3) : std::string_view();
}

class EnglishScanner {
 public:
  EnglishScanner(std::string_view sentence, std::string_view input)
      : sentence_(sentence), rest_(sentence), input_(input) {}

  std::vector<EnglishToken> readTokens() {
    std::vector<EnglishToken> tokens;
    while (!isAtEnd()) {
      const std::string_view start = rest_;
      if (!isLeadingPointNext() && accept(".")) {
        if (isAtEnd()) break;
        throw text::InputError(std::string(kFullStopAdvice), input_, start);
      }
      EnglishToken token = scanToken();
      token.text = start.substr(0, start.size() - rest_.size());
      token.startsSentence = tokens.empty();
      validateNextCharacter(token);
      if (token.kind == Kind::Plain && !getContractedVerb(token.spelling).empty()) {
        tokens.push_back({Kind::Plain, std::string(getContractedVerb(token.spelling)), token.text});
        token.spelling = "not";
      }
      tokens.push_back(std::move(token));
    }
    return tokens;
  }

 private:
  // Markdown's ** touches a word on one side only, unlike the operator in "a ** 2" and "a**2".
  [[nodiscard]] bool isEmphasisNext() const {
    if (!rest_.starts_with("**")) return false;
    const std::string_view before = sentence_.substr(0, sentence_.size() - rest_.size());
    const bool isAtWordStart = before.empty() || before.ends_with(' ') || before.ends_with('(');
    const bool isAtWordEnd = rest_.size() == 2 || std::string_view(" ,.)").contains(rest_[2]);
    const bool isPaired = before.contains("**") || rest_.substr(2).contains("**");
    const bool isExponent =
        startsWithDigit(text::stripLeadingSpaces(rest_.substr(2))) && isAtWordStart == isAtWordEnd;
    return isAtWordStart != isAtWordEnd || (isPaired && !isExponent && !isAtWordStart);
  }

  // As in ".5 s" and "(.csv)".
  [[nodiscard]] bool isLeadingPointNext() const {
    const std::string_view before = sentence_.substr(0, sentence_.size() - rest_.size());
    return rest_.starts_with('.') && getLetterByteCount(rest_.substr(1)) > 0 &&
           (before.ends_with('(') ||
            (before.ends_with(' ') && !startsWithUpperCase(rest_.substr(1))));
  }

  bool isAtEnd() {
    rest_ = text::stripLeadingSpaces(rest_);
    if (isEmphasisNext()) rest_ = text::stripLeadingSpaces(rest_.substr(2));
    return rest_.empty() || isCommentNext();
  }

  // "Valve #1" and the colour "#E24B4A" start no comment.
  [[nodiscard]] bool isCommentNext() const {
    if (!rest_.starts_with('#')) return false;
    const std::string_view word = rest_.substr(1, rest_.find_first_of(" ,.)") - 1);
    const bool isColour =
        rest_.size() < sentence_.size() && word.size() == 6 &&
        word.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
    return !startsWithDigit(word) && !isColour;
  }

  // In "1,250" and "C#", the punctuation would cut the word short.
  void validateNextCharacter(const EnglishToken& token) const {
    if (token.kind != Kind::Plain) return;
    if (endsWithDigit(token.text) && rest_.starts_with(',') && startsWithDigit(rest_.substr(1)))
      throw text::InputError("',' inside a number is ambiguous; write 1000 or 1.5", input_, rest_);
    if (rest_.starts_with('#')) {
      throw text::InputError(
          "'#' directly after a word is ambiguous; put a space before a comment, or the whole "
          "phrase in double quotes",
          input_, rest_);
    }
  }

  bool accept(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  EnglishToken scanToken() {
    const std::string_view start = rest_;
    if (accept("(") || accept(")") || accept(",")) return {Kind::Punctuation, {start[0]}, {}};
    for (const auto& [opening, closing] : kQuotationMarks) {
      if (!accept(opening)) continue;
      return {Kind::Quoted,
              text::normalizeUnicode(text::takeQuotedName(rest_, closing, start, input_)),
              {}};
    }
    if (getLetterByteCount(rest_) > 0) return scanPlain("");
    if (rest_.starts_with('.')) return scanPlain(startsWithDigit(rest_.substr(1)) ? "0" : "");
    if (!text::decodeFirstCharacter(rest_).code || rest_[0] == '\0')
      throw text::InputError("this is not UTF-8 text; save it as UTF-8", input_, rest_);
    for (const std::string_view symbol : {"<=", ">=", "==", "!=", "->", "=>"}) {
      if (accept(symbol)) return {Kind::Symbol, std::string(symbol), {}};
    }
    const std::string_view symbol = text::getFirstCharacters(rest_, 1);
    rest_.remove_prefix(symbol.size());
    return {Kind::Symbol, std::string(symbol == "−" ? "-" : symbol), {}};
  }

  static std::size_t getLetterByteCount(std::string_view text) {
    if (text.empty()) return 0;
    const auto [code, bytes] = text::decodeFirstCharacter(text);
    return code && (*code == U'_' || text::isLetterOrDigit(*code)) ? bytes : 0;
  }

  // As in "10,000" and "1,250,500". In "1,250", the comma may be a decimal separator.
  [[nodiscard]] bool isDigitGroupNext(std::string_view digits) const {
    const auto isGroupAt = [&](std::size_t index) {
      return rest_.substr(index).starts_with(',') &&
             std::min(rest_.find_first_not_of("0123456789", index + 1), rest_.size()) == index + 4;
    };
    if (digits.empty() || digits[0] == '0' || !isGroupAt(0) ||
        digits.find_first_not_of("0123456789") != std::string_view::npos)
      return false;
    const std::string_view before = sentence_.substr(0, sentence_.size() - rest_.size());
    if (digits.size() > 3) return before[before.size() - 4] == ',';
    return rest_.starts_with(",000") || isGroupAt(4);
  }

  // Hyphens, apostrophes and points may occur inside a word.
  EnglishToken scanPlain(std::string spelling) {
    while (true) {
      if (const std::size_t bytes = getLetterByteCount(rest_); bytes > 0) {
        spelling += rest_.substr(0, bytes);
        rest_.remove_prefix(bytes);
        continue;
      }
      if (isDigitGroupNext(spelling)) {
        rest_.remove_prefix(1);
        continue;
      }
      const std::string_view separator = text::getFirstCharacters(rest_, 1);
      const std::string_view after = rest_.substr(separator.size());
      const bool isApostrophe = separator == "'" || separator == "’";
      const bool isHyphen = separator == "-" || separator == "\u2010" || separator == "\u2011";
      if (getLetterByteCount(after) > 0 && (separator == "." || isHyphen || isApostrophe)) {
        const char asciiSeparator = isHyphen ? '-' : '.';
        spelling += isApostrophe ? '\'' : asciiSeparator;
        rest_ = after;
        continue;
      }
      if (isApostrophe ||
          (separator == "." && (spelling == "e.g" || spelling == "i.e" || spelling == "vs")))
        rest_ = after;
      return {Kind::Plain, text::normalizeUnicode(text::toLowerCase(spelling)), {}};
    }
  }

  std::string_view sentence_;
  std::string_view rest_;
  std::string_view input_;
};

// The number of tokens from `index` on that spell the space-separated `expression`, or 0.
std::size_t countMatchingTokens(Tokens tokens, std::size_t index, std::string_view expression) {
  for (std::size_t count = 0;; ++count) {
    const std::string_view word = getWord(tokens, index + count);
    if (word.empty() || !expression.starts_with(word)) return 0;
    expression.remove_prefix(word.size());
    if (expression.empty()) return count + 1;
    if (expression[0] != ' ') return 0;
    expression.remove_prefix(1);
  }
}

}  // namespace

std::vector<EnglishToken> scanSentence(std::string_view sentence, std::string_view input) {
  return EnglishScanner(sentence, input).readTokens();
}

std::string_view getWord(Tokens tokens, std::size_t index) {
  if (index >= tokens.size() || tokens[index].kind == Kind::Quoted) return {};
  return tokens[index].spelling;
}

std::string normalizeWord(Tokens tokens, std::size_t index) {
  const EnglishToken& token = tokens[index];
  if (endsWithDigit(getWord(tokens, index - 1)) && isCaseSensitiveUnit(token.text))
    return std::string(token.text);
  std::string word = token.spelling;
  std::erase(word, '\'');
  std::ranges::replace(word, '-', '_');
  return word;
}

std::string_view getSourceSpan(Tokens tokens) {
  return {tokens.front().text.begin(), tokens.back().text.end()};
}

std::size_t matchExpression(Tokens tokens, std::size_t index, std::string_view expressions) {
  const std::string_view first = getWord(tokens, index);
  std::size_t maxCount = 0;
  if (first.empty()) return 0;
  for (std::size_t start = expressions.find(first); start != std::string_view::npos;
       start = expressions.find(first, start + 1)) {
    if (start > 0 && expressions[start - 1] != ',') continue;
    const std::string_view rest = expressions.substr(start);
    maxCount =
        std::max(maxCount, countMatchingTokens(tokens, index, rest.substr(0, rest.find(','))));
  }
  return maxCount;
}

std::size_t findExpression(Tokens tokens, std::string_view expressions) {
  std::size_t index = 0;
  while (index < tokens.size() && matchExpression(tokens, index, expressions) == 0) ++index;
  return index;
}

bool containsExpression(Tokens tokens, std::string_view expressions) {
  return findExpression(tokens, expressions) < tokens.size();
}

std::size_t skipGroup(Tokens tokens, std::size_t index) {
  std::size_t depth = 0;
  do {
    const std::string_view word = getWord(tokens, index);
    if (word == "(" || word == "[") ++depth;
    if ((word == ")" || word == "]") && depth > 0) --depth;
  } while (++index < tokens.size() && depth > 0);
  return index;
}

std::optional<std::size_t> parseNumberToken(const EnglishToken& token) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"});
  if (token.kind != Kind::Plain) return std::nullopt;
  const std::string& text = token.spelling;
  const auto index = std::ranges::find(kNames, text) - kNames.begin();
  if (index < std::ssize(kNames)) return index;
  std::size_t number = std::numeric_limits<std::size_t>::max();
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? std::optional(number)
                                                              : std::nullopt;
}

}  // namespace tactus::detail::english
