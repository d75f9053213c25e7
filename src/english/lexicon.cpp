#include "english/lexicon.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <initializer_list>
#include <ranges>
#include <unordered_map>
#include <vector>

#include "text/utf8.hpp"

namespace tactus::detail::english {
namespace {

constexpr auto kKeywords = std::to_array<std::string_view>({
    "if and only if",
    "infinitely often",
    "responds to",
    "after",
    "always",
    "and",
    "before",
    "between",
    "eventually",
    "for",
    "if",
    "immediately",
    "implies",
    "never",
    "next",
    "not",
    "or",
    "precedes",
    "releases",
    "shall",
    "then",
    "unless",
    "until",
    "when",
    "whenever",
    "while",
    "within",
});

struct UnsupportedGroup {
  std::string_view spellings;  // separated by commas
  std::string_view advice;
  bool isAllowedInEars = false;
};

constexpr auto kUnsupportedGroups = std::to_array<UnsupportedGroup>({
    {"sometimes,sometime,someday,soon,sooner,later,finally,ultimately,shortly,promptly,quickly,"
     "rapidly,afterwards,afterward,subsequently,thereafter,eventual,ever,future,instantly,"
     "instantaneously,timely,asap,tomorrow,in time,on time,at last,right away,straight away,"
     "without delay,forthwith,straightaway,on the spot,on the fly,in good time,in real time,in "
     "real-time",
     "write 'eventually P', 'next P', 'P within 3 steps' or 'the S shall immediately R'"},
    {"forever,globally,constantly,continuously,continually,permanently,invariably,henceforth,"
     "perpetually,indefinitely,persistently,anytime,anymore,all the time,at all times",
     "write 'always P', 'never P' or 'eventually always P'"},
    {"often,frequently,repeatedly,periodically,cyclically,regularly,occasionally,usually,normally,"
     "typically,generally,rarely,seldom,again,infinitely,twice,thrice,intermittently,alternately,"
     "hourly,daily,nightly,weekly,monthly,yearly,annually",
     "write 'infinitely often P' or 'eventually P'"},
    {"previously,earlier,already,since,once,ago,formerly,recently,yet,prior,beforehand,hitherto,"
     "yesterday,precede,preceded,so far,in advance",
     "write 'P precedes Q' or 'after Q, always P'"},
    {"till,til,whilst,during,throughout,meanwhile,temporarily,briefly,momentarily,overnight,"
     "as long as,so long as",
     "write 'P until Q' or 'whenever P, Q'"},
    {"seconds,milliseconds,microseconds,nanoseconds,minutes,hours,a second,a minute,an hour,a day",
     kTimeAdvice, true},
    {"initially,now,currently,presently,simultaneously,concurrently,at first",
     "a phrase alone refers to the current step, so write 'P' or 'P and Q'"},
    {"follows,followed by,leads to,lead to,results in,causes,respond to,responded to",
     "write 'Q responds to P'", true},
    {"upon", "write 'Q responds to P'"},
    {"must,should,will,would,could,may,might,ought,has to,have to,needs to,need to,required to,"
     "supposed to,optionally,possibly,preferably,ideally,maybe,perhaps,probably",
     "write 'the S shall R', 'always P' or 'eventually P'"},
    {"nor,neither,none,nothing,nobody,nowhere,cant,wont,dont,doesnt,isnt,arent", kNegationAdvice},
    {"no,without", kNegationAdvice, true},
    {"either,other than,rather than,instead,regardless,irrespective",
     "write 'P or Q' or 'P and not Q'", true},
    {"both,as well as,along with,together with", "write each proposition in full, as in 'P and Q'",
     true},
    {"whether,because,due to,so,as the", "write 'whenever P, Q' or 'P if and only if Q'", true},
    {"but,xor,except,excepting,excluding,apart from,aside from,besides,despite,although,though,"
     "however,whereas,unlike,even in,even at,even with",
     "write 'P or Q' or 'P and not Q'"},
    {"respectively,etc,vice versa", "write each proposition in full, as in 'P and Q'"},
    {"else,otherwise,iff,imply,in case,depending,subject to,therefore,"
     "thus,hence,as needed,as required,as necessary,as appropriate",
     "write 'whenever P, Q' or 'P if and only if Q'"},
    {"where,wherever", "write the condition as in 'while P, the S shall R'"},
    {"only,solely,exclusively,merely,just",
     "write the case that is forbidden, as in 'while not P, the S shall not R'"},
    {"that,which,who,whom,whose,whichever,whatever",
     "write the subordinate statement as a condition, as in 'when P, the S shall R'", true},
    {"each,every,any,all,some,per,anyone,anybody,anything,everyone,everybody,everything,one of",
     "an atom cannot quantify, so write 'when P, the S shall R', or one proposition for each "
     "object",
     true},
    {"at least,at most,up to,or equal,or equals,or more,or less,or fewer,or greater,or higher,"
     "or lower,or above,or below,or over,or under,and above,and below,or exceeds,or beyond,"
     "or faster,or slower,or hotter,or colder,or warmer,or longer,or shorter,or larger,or smaller,"
     "or older,or newer,or better,or worse",
     kComparisonAdvice, true},
});

template <class Words = std::initializer_list<std::string_view>>
bool containsWord(std::string_view word, const Words& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// Those whose first word is `word`.
std::span<const UnsupportedExpression> findUnsupportedExpressions(std::string_view word) {
  static const auto kByFirstWord = [] {
    std::unordered_map<std::string_view, std::vector<UnsupportedExpression>> index;
    for (const auto& [spellings, advice, isAllowedInEars] : kUnsupportedGroups) {
      for (const auto part : std::views::split(spellings, ',')) {
        const std::string_view spelling(part);
        index[spelling.substr(0, spelling.find(' '))].push_back(
            {spelling, advice, isAllowedInEars});
      }
    }
    return index;
  }();
  const auto entry = kByFirstWord.find(word);
  if (entry == kByFirstWord.end()) return {};
  return entry->second;
}

}  // namespace

std::span<const std::string_view> getKeywords() {
  return kKeywords;
}

std::pair<const UnsupportedExpression*, std::size_t> matchUnsupportedExpression(Tokens tokens,
                                                                                std::size_t index) {
  std::pair<const UnsupportedExpression*, std::size_t> longest{nullptr, 0};
  for (const UnsupportedExpression& expression :
       findUnsupportedExpressions(getWord(tokens, index))) {
    const std::size_t count = matchExpression(tokens, index, expression.spelling);
    if (count > longest.second) longest = {&expression, count};
  }
  return longest;
}

std::string formatUnsupported(std::string_view expression, std::string_view advice) {
  return std::format(
      "'{}' is not in the grammar: {}; if it is part of a name, join the words with _",
      text::abbreviateText(expression), advice);
}

bool isKeyword(std::string_view word) {
  return containsWord(word, kKeywords);
}

bool isUnsupportedWord(std::string_view word) {
  return std::ranges::contains(findUnsupportedExpressions(word), word,
                               &UnsupportedExpression::spelling);
}

bool isCaseSensitiveUnit(std::string_view word) {
  return containsWord(word, {"MW", "MV", "MJ", "kB", "KB", "MB", "GB"});
}

bool isUnitOfTime(std::string_view word) {
  if (containsWord(word, {"s", "ms", "us", "ns", "µs", "μs", "h", "hz", "khz"})) return true;
  if (word.ends_with('s')) word.remove_suffix(1);
  return containsWord(
      word, {"step",        "tick", "cycle",  "time",   "moment", "instant", "millisecond",
             "microsecond", "sec",  "second", "minute", "hour",   "day",     "week",
             "month",       "year", "msec",   "min",    "hr",     "frame",   "point"});
}

bool isDeterminer(std::string_view word) {
  return containsWord(word,
                      {"every",  "each",    "any",       "some",     "all",     "same",    "many",
                       "few",    "several", "following", "previous", "last",    "first",   "that",
                       "this",   "long",    "other",     "eleven",   "twelve",  "fifteen", "twenty",
                       "thirty", "forty",   "fifty",     "sixty",    "hundred", "thousand"});
}

}  // namespace tactus::detail::english
