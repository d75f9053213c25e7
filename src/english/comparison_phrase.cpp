#include "english/comparison_phrase.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "english/junctions.hpp"
#include "english/lexicon.hpp"
#include "english/word_classes.hpp"
#include "logic/decimal.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

struct RelationWords {
  std::string_view expressions;
  std::string_view symbol;
  bool takesSignal;  // "above the runway" and "exceeds the quota" need not compare numbers
};

constexpr auto kRelationWords = std::to_array<RelationWords>({
    {"greater than or equal to,more than or equal to,equal to or greater than,"
     "equal to or more than,no less than,not less than,at least",
     ">=", true},
    {"less than or equal to,equal to or less than,no more than,not more than,no greater than,"
     "not greater than,at most",
     "<=", true},
    {"at or above,equal to or above,above or equal to,higher than or equal to,no lower than,"
     "equals or exceeds,reaches or exceeds,equal or exceed",
     ">=", false},
    {"at or below,equal to or below,below or equal to,lower than or equal to,no higher than",
     "<=", false},
    {"greater than", ">", true},
    {"less than", "<", true},
    {"more than,higher than,larger than,above,over,exceeds,exceed,exceeded,in excess of", ">",
     false},
    {"fewer than,lower than,smaller than,below,under", "<", false},
    {"equal to", "==", true},
    {"equals,equal,exactly", "==", false},
});

constexpr std::string_view kComparisonCopulas =
    "is,are,be,been,has been,have been,becomes,become,remains,remain,stays,stay";
constexpr std::string_view kChangeVerbs = "rises,rise,falls,fall,drops,drop,goes,go,climbs,gets";
// After a number, these change its value or its meaning, and are no unit.
constexpr std::string_view kNonUnitWords =
    "the,times,x,dozen,hundred,thousand,million,billion,trillion,thousands,millions,billions,bn,"
    "mio,pi,plus,minus,squared,cubed,halves,thirds,quarters,backward,backwards,early,exclusive,"
    "fast,free,higher,late,left,less,lower,more,old,remaining,slow";
constexpr std::size_t kMaxSideTokenCount = 64;
constexpr std::size_t kMaxUnitTokenCount = 4;

// Spellings of a unit that get the same name, which is the first of them.
constexpr auto kUnitSpellings = std::to_array<std::string_view>(
    {",%,percent,", ",°,degree,deg,", ",c,celsius,", ",f,fahrenheit,", ",v,volt,", ",a,amp,ampere,",
     ",m,meter,metre,", ",s,sec,second,", ",ms,millisecond,", ",min,minute,", ",h,hour,", ",/,per,",
     ",km,kilometer,kilometre,", ",km/h,kph,kmh,", ",w,watt,", ",kg,kilogram,", ",ft,foot,feet,"});

std::string getUnitName(std::string word) {
  if (hasSuffixS(word)) word.pop_back();
  for (const std::string_view spellings : kUnitSpellings) {
    if (spellings.contains("," + word + ","))
      return std::string(spellings.substr(1, spellings.find(',', 1) - 1));
  }
  return word;
}

// As in "1.3 Vs" and "0.9 I_max", where the number is a factor.
bool isReferenceValue(const EnglishToken& word) {
  const std::string& name = word.spelling;
  const bool hasSubscript =
      name.contains('_') ||
      (name.size() > 3 &&
       std::ranges::any_of(std::array{"max", "min", "nom", "ref"},
                           [&](const char* suffix) { return name.ends_with(suffix); }));
  const bool isVoltage =
      word.text.starts_with('V') &&
      !std::string_view(",v,va,vac,var,vdc,volt,volts,vp,vpp,vrms,").contains("," + name + ",");
  return hasSubscript || isVoltage || name == "nominal" || name == "rated" || name == "sigma";
}

double approximateNumber(std::string_view number) {
  return logic::convertToDouble(logic::takeDecimal(number).value_or(logic::Decimal()));
}

class ComparisonMatcher {
 public:
  ComparisonMatcher(Tokens tokens, const SentenceContext& context)
      : tokens_(tokens), context_(context) {}

  std::optional<ComparisonPhrase> matchPhrase() {
    if (!readSide(phrase_.leftSide, true)) return std::nullopt;
    const std::size_t verbIndex = index_;
    const bool hasCopula = readVerb();
    const bool hasChangeVerb =
        index_ > verbIndex && matchExpression(tokens_, index_ - 1, kChangeVerbs) > 0;
    if (hasChangeVerb && isAmountOfChangeNext()) return std::nullopt;
    // In "the fan spins above 40 degrees", the left side ends with a verb.
    const bool mayHaveVerb = index_ == verbIndex && hasVerbBefore(verbIndex);
    phrase_.isSymbolic = matchExpression(tokens_, index_, kRelationSymbols) > 0;
    if (phrase_.isSymbolic ? !readSymbolicBounds() : mayHaveVerb || !readVerbalBounds(hasCopula))
      return std::nullopt;
    readAlternativeValues();
    // As in "rises above 5 °C per minute".
    const bool isRate =
        hasChangeVerb && std::ranges::any_of(phrase_.units, [](const std::string& unit) {
          return unit.contains('/') && (unit.starts_with("°") || unit.starts_with('%'));
        });
    if (isRate || !isBoundary(index_)) return std::nullopt;
    rejectAlternativeName();
    phrase_.tokenCount = index_;
    phrase_.location = getSourceSpan(tokens_.first(index_));
    return std::move(phrase_);
  }

 private:
  bool accept(std::string_view expressions) {
    const std::size_t count = matchExpression(tokens_, index_, expressions);
    index_ += count;
    return count > 0;
  }

  [[nodiscard]] bool isBoundary(std::size_t index) const {
    return index >= tokens_.size() || tokens_[index].is(",") || tokens_[index].is(")") ||
           isKeyword(getWord(tokens_, index)) ||
           matchExpression(tokens_, index, "responds to,infinitely often") > 0;
  }

  // "Drops more than 2" is a change, and "drops below 2" a level.
  [[nodiscard]] bool isAmountOfChangeNext() const {
    return matchExpression(tokens_, index_ - 1, "drop over,drops over,fall over,falls over") > 0 ||
           (matchExpression(tokens_, index_ - 1, "gets,goes,go") == 0 &&
            matchExpression(tokens_, index_,
                            "at least,at most,exactly,greater than,less than,more than,no less "
                            "than,no more than") > 0);
  }

  [[noreturn]] void throwAmbiguousValues(std::size_t index) const {
    context_.throwError(
        "this may join values or statements; write 'the mode is \"a\" or \"b\"' or "
        "'is not \"a\" or \"b\"', or put each statement in parentheses",
        tokens_[index].text);
  }

  // In "state == IDLE or OFF", the last name may be a value or a proposition.
  void rejectAlternativeName() const {
    const auto isCapitalized = [&](std::size_t index) {
      return index < tokens_.size() && startsWithUpperCase(tokens_[index].text) &&
             startsWithUpperCase(tokens_[index].text.substr(1));
    };
    if (matchExpression(tokens_, index_ - 2, "=,==,!=,≠") == 0 ||
        getWord(tokens_, index_) != "or" || !isCapitalized(index_ - 1) ||
        !isCapitalized(index_ + 1) || !isBoundary(index_ + 2))
      return;
    throwAmbiguousValues(index_);
  }

  [[nodiscard]] bool hasVerbBefore(std::size_t end) const {
    if (matchExpression(tokens_, end, "exceeds,exceed,equals,equal,reaches") > 0) return false;
    const std::string_view last = getWord(tokens_, end - 1);
    return hasSuffixS(last) || last.ends_with("ing") || isPastParticiple(last) ||
           std::ranges::any_of(tokens_.first(end), isThirdPersonVerb, &EnglishToken::spelling);
  }

  [[nodiscard]] const RelationWords* findRelation(std::size_t index) const {
    const auto countWords = [&](const RelationWords& relation) {
      return matchExpression(tokens_, index, relation.expressions);
    };
    const auto longest = std::ranges::max_element(kRelationWords, {}, countWords);
    return countWords(*longest) > 0 ? &*longest : nullptr;
  }

  [[nodiscard]] bool isNameWord(std::size_t index) const {
    if (isBoundary(index) || tokens_[index].kind != EnglishToken::Kind::Plain) return false;
    const std::string_view word = tokens_[index].spelling;
    // As in "the speed during braking exceeds 50".
    if (word == "during") return index > 0 && phrase_.leftSide.empty();
    const bool isChange =
        matchExpression(tokens_, index, kChangeVerbs) > 0 && findRelation(index + 1) != nullptr;
    return !isUnsupportedWord(word) && !isInClass(word, WordClass::Auxiliary) && !isChange &&
           !isInClass(word, WordClass::Pronoun) && findRelation(index) == nullptr &&
           matchExpression(tokens_, index, kComparisonCopulas) == 0 && word != "there" &&
           word != "still";
  }

  // An article inside a name follows a preposition, as in "the speed of the car".
  bool readName(std::string& side) {
    std::string name;
    const std::size_t start = index_;
    for (; index_ < kMaxSideTokenCount && isNameWord(index_); ++index_) {
      const bool mayBeArticle = index_ == start ||
                                isInClass(getWord(tokens_, index_ - 1), WordClass::Preposition) ||
                                getWord(tokens_, index_ - 1) == "during";
      const std::string_view word = getWord(tokens_, index_);
      // As in "the user uploads a file".
      const bool isObject =
          isArticleWord(word) && hasSuffixS(getWord(tokens_, index_ - 1)) && isNameWord(index_ + 1);
      if ((word == "the" || isObject) && !mayBeArticle) return false;
      if (mayBeArticle && isArticleWord(word) && isNameWord(index_ + 1)) continue;
      name.append(name.empty() ? "" : "_").append(normalizeWord(tokens_, index_));
    }
    if (name.empty() || startsWithDigit(name) || name == "the" || name.ends_with("_of") ||
        name.ends_with("_by") || name.ends_with("_to") ||
        (getWord(tokens_, start).ends_with("ing") && isArticleWord(getWord(tokens_, start + 1))))
      return false;
    side += context_.substituteConstant(std::move(name));
    return true;
  }

  bool readNumber(std::string& side) {
    const bool isNegative = accept("-,minus");
    if (index_ >= tokens_.size()) return false;
    std::string spelling(getWord(tokens_, index_));
    if (!startsWithDigit(spelling)) {
      const std::optional<std::size_t> number = parseNumberToken(tokens_[index_]);
      // In "the jobs exceed one page", the noun is no unit of the signal.
      const bool isDeterminer =
          spelling == "one" && isNameWord(index_ + 1) && hasSuffixS(phrase_.leftSide);
      if (!number || isDeterminer) return false;
      spelling = std::to_string(*number);
    }
    std::string_view suffix = spelling;
    if (!logic::takeDecimal(suffix) || suffix.find_first_of("-._") != std::string_view::npos)
      return false;
    side.append(isNegative ? "-" : "").append(spelling, 0, spelling.size() - suffix.size());
    const std::string_view source = tokens_[index_++].text;
    if (suffix == "k" && source.ends_with('k') &&
        source.find_first_of(".eE") == std::string_view::npos) {
      side += "000";
      return readUnit("");
    }
    return !mayBeMultiplier(suffix, source) && readUnit(getUnitName(std::string(suffix)));
  }

  // Whether the `suffix` of the number `source` may change its value, as in "5M", "2x" and "0x1F".
  static bool mayBeMultiplier(std::string_view suffix, std::string_view source) {
    return suffix.starts_with('x') || suffix == "bn" || suffix == "mn" || suffix == "pi" ||
           (suffix.size() == 1 && std::string_view("kKMGB").contains(source.back())) ||
           (suffix.size() > 1 && (suffix[0] == 'b' || suffix[0] == 'k') && endsWithDigit(suffix));
  }

  // The other values of `the mode is "a", "b" or "c"`. A negation covers them all.
  void readAlternativeValues() {
    const std::string first = phrase_.bounds[0];
    const bool isText = first.ends_with('"');
    const bool isEquality = first.starts_with('=');
    if (phrase_.bounds.size() > 1 || (!isText && !isEquality)) return;
    const std::size_t start = index_;
    std::vector<std::string> bounds{first};
    for (bool isOr = false;;) {
      const bool hasComma = getWord(tokens_, index_) == ",";
      if (hasComma) ++index_;
      const bool hasOr = accept("or");
      std::string bound = "== ";
      const bool hasValue =
          (hasOr || (hasComma && !isOr)) && (isText ? readText(bound) : readNumber(bound));
      if (!hasValue || !isBoundary(index_)) break;
      bounds.push_back(std::move(bound));
      isOr = hasOr;
      if (!isOr) continue;
      phrase_.bounds = bounds;
      phrase_.junction = logic::Op::Or;
      phrase_.tokenCount = index_;
    }
    index_ = std::max(start, phrase_.tokenCount);
    const bool isNegated = phrase_.isNegated || !isEquality;
    const std::size_t count =
        matchExpression(tokens_, index_, isNegated ? "and,and not,or not" : "and not,or not");
    const bool isTextNext = count > 0 && index_ + count < tokens_.size() &&
                            tokens_[index_ + count].kind == EnglishToken::Kind::Quoted;
    if ((isText && isTextNext) || (!isEquality && phrase_.bounds.size() > 1))
      throwAmbiguousValues(start);
  }

  bool readUnit(std::string unit) {
    for (std::size_t count = 0; count < kMaxUnitTokenCount && !isBoundary(index_); ++count) {
      const std::string_view word = getWord(tokens_, index_);
      const bool isUnitSymbol = matchExpression(tokens_, index_, "%,°,per") > 0 ||
                                (word == "/" && !unit.empty()) || isUnitOfTime(word);
      if (!isUnitSymbol && !isNameWord(index_)) break;
      if (matchExpression(tokens_, index_, kNonUnitWords) > 0 ||
          (count == 0 && (tokens_[index_].text == "k" || tokens_[index_].text == "M")) ||
          isReferenceValue(tokens_[index_]) || isInClass(word, WordClass::Preposition) ||
          startsWithDigit(word) || isStateWord(word))
        return false;
      unit += getUnitName(normalizeWord(tokens_, index_++));
    }
    if (!unit.empty()) phrase_.units.push_back(std::move(unit));
    return true;
  }

  [[nodiscard]] bool isNumberNext() const {
    return startsWithDigit(getWord(tokens_, index_)) ||
           (index_ < tokens_.size() && parseNumberToken(tokens_[index_]));
  }

  // Names and numbers with arithmetic operators and balanced parentheses.
  bool readSide(std::string& side, bool isLeft) {
    std::size_t depth = 0;
    bool hasOperator = false;
    while (index_ < kMaxSideTokenCount) {
      if (accept("-")) side += '-';
      if (const std::size_t start = index_; accept("abs (,(")) {
        side += index_ == start + 1 ? "(" : "abs(";
        ++depth;
        continue;
      }
      const bool isNumber = isLeft ? startsWithDigit(getWord(tokens_, index_)) : isNumberNext();
      if (isNumber ? !readNumber(side) : !readName(side)) return false;
      for (; depth > 0 && accept(")"); --depth) side += ')';
      // In "limit + 10%", the percentage is relative.
      const bool isPercentage = getWord(tokens_, index_ - 1) == "%";
      if (!accept("+,-,*,/")) return depth == 0 && !(isPercentage && hasOperator);
      if (isPercentage) return false;
      hasOperator = true;
      side += std::format(" {} ", getWord(tokens_, index_ - 1));
    }
    return false;
  }

  // Returns whether the verb is a copula.
  bool readVerb() {
    phrase_.isNegated = accept("does not,do not,has not,have not");
    const bool hasCopula = accept(kComparisonCopulas);
    if (!hasCopula && !accept(kChangeVerbs) && matchExpression(tokens_, index_, "has exceeded") > 0)
      ++index_;
    if (hasCopula && !phrase_.isNegated) phrase_.isNegated = accept("not,no longer");
    if (hasCopula) accept("either");
    return hasCopula;
  }

  bool readText(std::string& bound) {
    if (index_ >= tokens_.size() || tokens_[index_].kind != EnglishToken::Kind::Quoted)
      return false;
    bound += text::quoteString(tokens_[index_++].spelling);
    return true;
  }

  bool readSymbolicBounds() {
    std::string& bound = phrase_.bounds.emplace_back();
    while (accept(kRelationSymbols)) {
      bound += std::format("{}{} ", bound.empty() ? "" : " ", getWord(tokens_, index_ - 1));
      if (!readText(bound) && !readSide(bound, false)) return false;
    }
    return true;
  }

  bool readVerbalBounds(bool hasCopula) {
    if (startsWithDigit(phrase_.leftSide)) return false;
    if (hasCopula && accept("between")) {
      std::string lower;
      std::string upper;
      if (!readNumber(lower) || !accept("and") || !readNumber(upper)) return false;
      phrase_.bounds = {">= " + lower, "<= " + upper};
      // "Between 23 and 5" may wrap around.
      return approximateNumber(lower) <= approximateNumber(upper);
    }
    if (findRelation(index_) == nullptr) return hasCopula && readValue();
    if (!readRelation()) return false;
    // As in "is above 10 and below 20".
    const std::string_view junction = getWord(tokens_, index_);
    const std::size_t next = index_ + 1 + matchExpression(tokens_, index_ + 1, kComparisonCopulas);
    if ((junction != "and" && junction != "or") || findRelation(next) == nullptr) return true;
    phrase_.junction = junction == "or" ? logic::Op::Or : logic::Op::And;
    index_ = next;
    return !phrase_.isNegated && readRelation();
  }

  bool readRelation() {
    const RelationWords& relation = *findRelation(index_);
    accept(relation.expressions);
    std::string& bound = phrase_.bounds.emplace_back(std::string(relation.symbol) + " ");
    if (relation.symbol == "==" && readText(bound)) return true;
    const bool isConstant =
        context_.declarations.constants.contains(std::string(getWord(tokens_, index_)));
    return relation.takesSignal || isConstant ? readSide(bound, false) : readNumber(bound);
  }

  // "The floor is 3" names a proposition, unless the floor is known to be a number.
  bool readValue() {
    std::string value;
    const bool isText = readText(value);
    if (!isText && !readNumber(value)) return false;
    std::string_view symbol = "==";
    const auto acceptSuffix = [&](std::string_view expressions) {
      return matchExpression(tokens_, index_, expressions) > 0 && isBoundary(index_ + 2) &&
             accept(expressions);
    };
    if (acceptSuffix("or more,or greater,or higher,or above,or over,and above")) symbol = ">=";
    if (acceptSuffix("or less,or fewer,or lower,or below,or under,and below")) symbol = "<=";
    phrase_.bounds.push_back(std::format("{} {}", symbol, value));
    return isText || symbol != "==" || context_.declarations.numbers.contains(phrase_.leftSide);
  }

  Tokens tokens_;
  const SentenceContext& context_;
  std::size_t index_ = 0;
  ComparisonPhrase phrase_;
};

// A quick test that is false for most phrases.
bool mayStartComparison(Tokens tokens) {
  for (std::size_t index = 0; index < std::min(tokens.size(), kMaxSideTokenCount); ++index) {
    const EnglishToken& token = tokens[index];
    if (token.is(",")) return false;
    if (token.kind == EnglishToken::Kind::Symbol || token.kind == EnglishToken::Kind::Quoted ||
        parseNumberToken(token) || startsWithDigit(token.spelling) ||
        matchExpression(tokens, index, "than,equal,equals,least,most,exceed,exceeds,above,below") >
            0)
      return true;
  }
  return false;
}

}  // namespace

std::optional<ComparisonPhrase> matchComparison(Tokens tokens, const SentenceContext& context) {
  if (!mayStartComparison(tokens)) return std::nullopt;
  return ComparisonMatcher(tokens, context).matchPhrase();
}

logic::FormulaId buildComparison(const ComparisonPhrase& phrase, SentenceContext& context) {
  for (const std::string& unit : phrase.units) {
    const std::string& known =
        context.unitsBySignal.try_emplace(phrase.leftSide, unit).first->second;
    if (known == unit ||
        (known.starts_with("°") && unit.starts_with("°") && (known == "°" || unit == "°")))
      continue;
    context.throwError(std::format("'{}' has the unit '{}' here, and '{}' earlier; units are not "
                                   "converted, so use one for each signal",
                                   text::abbreviateText(phrase.leftSide),
                                   text::abbreviateText(unit), text::abbreviateText(known)),
                       phrase.location);
  }
  std::vector<logic::FormulaId> operands;
  operands.reserve(phrase.bounds.size());
  for (const std::string& bound : phrase.bounds)
    operands.push_back(context.parseComparison(phrase.leftSide + " " + bound, phrase.location));
  const logic::FormulaId f = joinOperands(context.formulas, phrase.junction, operands);
  return phrase.isNegated ? context.formulas.make(logic::Op::Not, {f}) : f;
}

}  // namespace tactus::detail::english
