#include "english/ears_action_list.hpp"

#include <cstddef>
#include <string>

#include "base/ids.hpp"
#include "english/ears_cursor.hpp"
#include "english/ears_modifiers.hpp"
#include "english/ears_structure.hpp"

namespace tactus::detail::english {
namespace {

// As in "shall within 5 ms:".
constexpr std::size_t kMaxPrefixTokenCount = 4;

// The number of tokens of "(a)" or "a)" at `index`, or 0.
std::size_t matchItemMarker(Tokens tokens, std::size_t index, char label) {
  const std::size_t start = getWord(tokens, index) == "(" ? index + 1 : index;
  const bool isMarker =
      getWord(tokens, start) == std::string(1, label) && getWord(tokens, start + 1) == ")";
  return isMarker ? start + 2 - index : 0;
}

// Such a condition may apply to its item or to all.
bool hasOnlyTrailingCondition(const EarsCursor& cursor, std::size_t modal) {
  std::size_t index = 0;
  while (index < cursor.tokens.size() && !matchLeadingCondition(cursor, index)) ++index;
  return index > modal && index < cursor.tokens.size();
}

}  // namespace

TokenList expandActionList(Tokens tokens, const SentenceContext& context) {
  const std::size_t modal = findModalVerb(tokens);
  const Tokens prefix = tokens.subspan(modal, findExpression(tokens.subspan(modal), ":"));
  const std::size_t firstItem = modal + prefix.size() + 1;
  char label = matchItemMarker(tokens, firstItem, '1') > 0 ? '1' : 'a';
  if (matchItemMarker(tokens, firstItem, label) == 0 || prefix.size() > kMaxPrefixTokenCount ||
      (prefix.size() > 1 && matchExpression(prefix, 1, "immediately,within") == 0) ||
      hasOnlyTrailingCondition({tokens, context}, modal))
    return {tokens.begin(), tokens.end()};
  TokenList expanded;
  base::append(expanded, tokens.first(modal));
  for (std::size_t index = firstItem; index < tokens.size();) {
    const std::size_t count = matchItemMarker(tokens, index, label);
    if (count == 0) {
      const std::size_t end = skipGroup(tokens, index);
      const std::size_t next = end + matchExpression(tokens, end, "and,or");
      const bool isSeparator = getWord(tokens, index) == ";" &&
                               (next == tokens.size() || matchItemMarker(tokens, next, label) > 0);
      if (!isSeparator) base::append(expanded, tokens.subspan(index, end - index));
      index = end;
      continue;
    }

    if (index > firstItem && matchExpression(expanded, expanded.size() - 1, "and,or") == 0)
      expanded.push_back({EnglishToken::Kind::Plain, "and", tokens[index].text});
    base::append(expanded, prefix);
    index += count;
    ++label;
  }
  return expanded;
}

}  // namespace tactus::detail::english
