#include "logic/expansion/extents.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "logic/lexer.hpp"
#include "logic/words.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::logic {
namespace {

// The binders of an iteration, up to its colon, count as bracketed too.
constexpr auto kBracketPairs = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"(", ")"}, {"[", "]"}, {"{", "}"}, {"<<", ">>"}, {"⟨⟨", "⟩⟩"}, {"if", "else"}});

// Removes the first word, and the blanks after it.
std::string_view takeWord(std::string_view& text) {
  const std::string_view word = getLeadingWord(text);
  text = skipSpacesAndComments(text.substr(word.size()));
  return word;
}

}  // namespace

std::string_view getLeadingToken(std::string_view text) {
  if (const std::string_view word = getLeadingWord(text); !word.empty()) return word;
  if (std::string_view rest = text.substr(1); text[0] == '"' && text::takeQuotedString(rest, "\""))
    return text.substr(0, text.size() - rest.size());
  for (const auto& [opener, closer] : kBracketPairs) {
    if (text.starts_with(opener)) return text.substr(0, opener.size());
    if (text.starts_with(closer)) return text.substr(0, closer.size());
  }
  return text.substr(0, 1);
}

bool startsWithIteration(std::string_view text) {
  if (!text.starts_with("forall") && !text.starts_with("exists")) return false;
  const std::string_view keyword = takeWord(text);
  return (keyword == "forall" || keyword == "exists") && !takeWord(text).empty() &&
         takeWord(text) == "in" && !text.empty() &&
         (!getLeadingWord(text).empty() || std::string_view("({[-").contains(text[0]));
}

bool startsWithDefinition(std::string_view text) {
  if (takeWord(text) != "let" || takeWord(text).empty()) return false;
  if (text.starts_with('(') || text.starts_with('['))
    text = skipSpacesAndComments(skipBrackets(text));
  return text.starts_with('=') && !text.starts_with("=>");
}

std::string_view skipExtent(std::string_view text) {
  std::vector<std::string_view> closers;
  for (text = skipSpacesAndComments(text); !text.empty();) {
    const std::string_view token = getLeadingToken(text);
    const auto opened =
        std::ranges::find_if(kBracketPairs, [&](const auto& pair) { return pair.first == token; });
    const bool isTerminator = std::string_view(")]};").contains(token[0]);
    // An atom may be called `if`, and the closer of a construct may be missing.
    while (isTerminator && !closers.empty() && !std::string_view(")]}").contains(closers.back()[0]))
      closers.pop_back();
    if (closers.empty() && (isTerminator || token == "," || token == "else")) break;
    if (opened != kBracketPairs.end()) {
      closers.push_back(opened->second);
    } else if (startsWithIteration(text)) {
      closers.emplace_back(":");
    } else if (!closers.empty() && token == closers.back()) {
      closers.pop_back();
    }
    text = skipSpacesAndComments(text.substr(token.size()));
  }
  return text;
}

std::string_view skipBrackets(std::string_view text) {
  do {
    text = skipExtent(text.substr(1));
  } while (!text.empty() && !std::string_view(")]}").contains(text[0]));
  return text.substr(std::min<std::size_t>(1, text.size()));
}

}  // namespace tactus::detail::logic
