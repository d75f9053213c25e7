#include "english/ambiguity.hpp"

#include <format>
#include <string>
#include <string_view>

#include "english/keyword_classifier.hpp"
#include "english/phrase.hpp"
#include "english/tokenizer.hpp"
#include "english/word_classes.hpp"

namespace tactus::detail::english {
namespace {

// Whether the sentence around `index` has no other junction, negation or prefix operator.
bool isOnlyJunction(const TokenStream& stream, std::size_t index) {
  const auto isSameOperator = [&](const EnglishToken& token) {
    return token.kind != EnglishToken::Kind::Keyword || token.is(stream.peek().spelling) ||
           token.is(stream[index].spelling);
  };
  if (index > 0 && stream[index - 1].kind == EnglishToken::Kind::Keyword &&
      !stream[index - 1].is("then") && !isSameOperator(stream[index - 1])) {
    return false;
  }
  for (; stream[index].kind != EnglishToken::Kind::End; ++index) {
    if (!isSameOperator(stream[index]) && !stream[index].is("not")) return false;
  }
  return true;
}

}  // namespace

void validateCondition(const TokenStream& stream, std::size_t start, bool isEars) {
  const std::size_t end = stream.getIndex();
  for (std::size_t index = start, depth = 0; index < end; ++index) {
    const EnglishToken& token = stream[index];
    if (token.is("(")) ++depth;
    if (token.is(")")) --depth;
    const bool isAmbiguous = token.is("releases") || token.is("responds to") ||
                             token.is("precedes") || token.is("for") ||
                             (isEars && (isInfixOperator(token) || isPrefixOperator(token)));
    if (depth > 0 || !isAmbiguous) continue;
    stream.throwErrorAt(
        index,
        std::format(
            "'{}' in a condition would be a temporal operator about later steps; if that is meant, "
            "put the condition in parentheses, and otherwise in quotes, or join its words with _",
            token.spelling));
  }
}

void rejectTransitiveVerb(const TokenStream& stream, std::size_t start) {
  const EnglishToken& token = stream.peek();
  const Phrase* left = stream.getAdjacentPhrase();
  if (left == nullptr || left->isStatement() || (!token.is("releases") && !token.is("responds to")))
    return;
  const EnglishToken& next = stream[stream.getIndex() + 1];
  const bool isSymbol = left->getAtom().size() == 1;
  // An event such as "reset" cannot be the agent of a verb.
  const bool isEvent = isInClass(left->getAtom(), WordClass::CircumstanceNoun);
  const bool mayBeVerb =
      token.is("releases") && !isSymbol &&
      (!isEvent || start > 0 || next.isPlain("the") || next.isPlain("a") || next.isPlain("an"));
  if (!mayBeVerb && !left->isNounPhrase()) return;
  stream.throwError(
      std::format("'{0}' may be the verb of a phrase here; for the temporal operator write '(P) "
                  "{0} Q', and otherwise put the phrase in quotes, or join its words with _",
                  token.spelling));
}

void rejectSecondPrefixOperator(const TokenStream& stream, EnclosingOperator enclosing) {
  std::size_t lookaheadIndex = stream.getIndex() + 1;
  const std::string_view distributiveOperator = stream.peek().is("and") ? "always" : "eventually";
  if (stream[enclosing.index].is(distributiveOperator) &&
      stream[lookaheadIndex].is(distributiveOperator) && isOnlyJunction(stream, enclosing.index)) {
    return;
  }
  while (stream[lookaheadIndex].is("not")) ++lookaheadIndex;
  if (isPrefixOperator(stream[lookaheadIndex]))
    stream.throwAmbiguous(enclosing.start, enclosing.index);
}

}  // namespace tactus::detail::english
