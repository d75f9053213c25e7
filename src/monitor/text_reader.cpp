// The text format: each line is a step, and lists the atoms that are true.
//
// Tokens are classified once and cached. A token that is not an atom is ignored, unless that could
// misread the line: it embeds an atom, negates one, gives one a value, or belongs to CSV or JSON.
#include <algorithm>
#include <bit>
#include <cstddef>
#include <format>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "monitor/atom_lookup.hpp"
#include "monitor/table_detector.hpp"
#include "monitor/trace_reader.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::monitor {
namespace {

using Word = StepBlock::Word;

constexpr std::size_t kMaxCachedTokens = 4096;
constexpr std::size_t kMaxCachedTokenBytes = 4096;
constexpr std::size_t kMaxReportedNames = 8;
constexpr std::size_t kMaxLeadingSteps = 16;
constexpr Word kLowBitOfEachByte = 0x0101010101010101;
constexpr char kEscape = '\x1B';

// The class of a token is the slot of its atom, or one of these.
constexpr std::size_t kIgnoredToken = ~std::size_t{0};
constexpr std::size_t kNegationToken = kIgnoredToken - 1;  // an error in a line with an atom
constexpr std::size_t kValueToken = kIgnoredToken - 2;     // an error after an atom
constexpr std::size_t kStateToken = kIgnoredToken - 3;  // the same, unless a delimiter precedes it
constexpr std::size_t kFormattedToken = kIgnoredToken - 4;  // the line needs `stripFormatting`

constexpr std::string_view kTextFormatAdvice =
    "list only the atoms that are true, separated by commas or spaces";

bool isSeparator(char c) {
  return static_cast<unsigned char>(c) <= ' ' || c == ',' || c == ';';
}

// The lowest set bit of the result is the high bit of the first byte that is a separator.
Word findSeparators(Word word) {
  const auto findBelow = [](Word bytes, Word bound) {
    return (bytes - bound * kLowBitOfEachByte) & ~bytes;
  };
  return (findBelow(word, ' ' + 1) | findBelow(word ^ (',' * kLowBitOfEachByte), 1) |
          findBelow(word ^ (';' * kLowBitOfEachByte), 1)) &
         (0x80 * kLowBitOfEachByte);
}

// The hash is computed during the scan.
struct TraceToken {
  std::string_view text;
  Word hash;
  bool operator==(const TraceToken& other) const {
    return hash == other.hash && text == other.text;
  }
};

struct TraceTokenHash {
  std::size_t operator()(const TraceToken& token) const {
    return static_cast<std::size_t>(token.hash ^ (token.hash >> 32U));
  }
};

TraceToken scanToken(const char* start) {
  constexpr Word kHashMultiplier = 0x9E3779B97F4A7C15;
  Word hash = 0;
  for (const char* cursor = start;; cursor += sizeof(Word)) {
    const Word word = text::loadBytes<Word>(cursor);
    const Word separators = findSeparators(word);
    if (separators != 0) {
      const auto bitCount = static_cast<unsigned>(std::countr_zero(separators)) - 7;
      return {{start, static_cast<std::size_t>(cursor - start) + bitCount / 8},
              hash + (word & ((Word{1} << bitCount) - 1))};
    }
    hash = (hash + word) * kHashMultiplier;
  }
}

bool isBooleanLiteral(std::string_view token) {
  const std::string folded = foldName(token);
  return folded == "0" || folded == "1" || folded == "true" || folded == "false";
}

// A single letter such as `t` or `n` is more likely an atom that the formula lacks.
bool isCellValue(std::string_view token) {
  return parseTruthValue(token) && (token.size() > 1 || isBooleanLiteral(token));
}

// A line with only `on` or `off` is more likely an event.
bool isRowOfValues(const char* cursor) {
  while (!text::isLineEnd(*cursor)) {
    const std::string_view cell = scanToken(cursor).text;
    if (!cell.empty() && (!isCellValue(cell) || cell == "on" || cell == "off")) return false;
    cursor += std::max<std::size_t>(cell.size(), 1);
  }
  return true;
}

// `token` is in the line at `record`.
bool isAfterDelimiter(const char* record, const char* token) {
  return token != record && std::string_view(",;\t").contains(*(token - 1));
}

// `token` is a truth value in the line at `record`.
bool isCsvCell(const char* record, std::string_view token) {
  if (token.data() == record) return isRowOfValues(record);
  return isBooleanLiteral(token) || (isAfterDelimiter(record, token.data()) && isCellValue(token));
}

bool isJsonStart(const char* record, std::string_view token) {
  if (token == "{" || token == "[") return token.data() == record && text::isLineEnd(record[1]);
  return token.starts_with("{\"") || token.starts_with("{'") || token.starts_with("[{");
}

bool isValidUtf8(std::string_view text) {
  for (; !text.empty(); text.remove_prefix(text::decodeFirstCharacter(text).bytes)) {
    if (!text::decodeFirstCharacter(text).code) return false;
  }
  return true;
}

// A state with a negative prefix, such as `disabled` and `inactive`, or another word for "off".
bool isNegativeState(std::string_view word) {
  using Words = std::initializer_list<std::string_view>;
  const auto isPrefix = [&](std::string_view prefix) { return word.starts_with(prefix); };
  return (word.ends_with("ed") &&
          std::ranges::any_of(Words{"dis", "un", "dea", "deen", "desel", "de_"}, isPrefix)) ||
         std::ranges::contains(Words{"inactive", "unset", "unavailable", "absent", "missing",
                                     "clear", "cleared", "released", "low"},
                               word);
}

// Whether a token of the class `tokenClass` may change the value of an atom in its line.
bool isModifier(std::size_t tokenClass, const char* token, bool isAfterAtom) {
  if (tokenClass == kNegationToken) return true;
  if (!isAfterAtom || tokenClass == kIgnoredToken) return false;
  return tokenClass == kValueToken ||
         std::string_view(token - 2, 2).find_first_of(",;") == std::string_view::npos;
}

std::size_t countTokens(std::string_view line) {
  std::size_t tokenCount = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (!isSeparator(line[i]) && (i == 0 || isSeparator(line[i - 1]))) ++tokenCount;
  }
  return tokenCount;
}

// `words` are those of `token`, which neither is nor embeds an atom.
std::size_t classifyUnknownToken(std::string_view token, const std::vector<std::string>& words) {
  using Words = std::initializer_list<std::string_view>;
  const auto isPrefix = [&](std::string_view prefix) { return token.starts_with(prefix); };
  if (std::ranges::any_of(Words{"=", ":", "<", ">", "!=", "->", "→", "≠"}, isPrefix))
    return kValueToken;
  if (words.empty())
    return std::ranges::any_of(Words{"!", "~", "¬"}, isPrefix) ? kNegationToken : kIgnoredToken;
  const std::string_view lastWord = words.back();
  const auto isLastWord = [&](std::string_view word) { return word == lastWord; };
  if (std::ranges::any_of(Words{"not", "no", "non", "never", "without", "false"}, isLastWord))
    return kNegationToken;
  const bool isZero = std::ranges::all_of(words, [](std::string_view word) {
    return word.find_first_not_of('0') == std::string_view::npos;
  });
  const bool isFalseValue = (isZero && !token.contains(':')) ||
                            (lastWord.size() > 1 && parseTruthValue(lastWord) == false) ||
                            std::ranges::any_of(Words{"null", "none", "nil"}, isLastWord);
  if (isFalseValue) return kValueToken;
  return isNegativeState(lastWord) ? kStateToken : kIgnoredToken;
}

class TextReader : public TraceReader {
 public:
  using TraceReader::TraceReader;

  void finish(std::string_view /*unread*/) const override {}
  [[nodiscard]] bool needsNextLine() const override { return tableDetector_.isLikelyHeader(); }

 private:
  const char* readRecord(const char* start, const char* end, StepBlock& block) override {
    return isLeading_ ? readLeadingRecord(start, end, block) : readFormattedLine(start, end, block);
  }

  // The leading steps may be a title, the header and the first row of a table.
  [[gnu::noinline]] const char* readLeadingRecord(const char* start, const char* end,
                                                  StepBlock& block) {
    const std::string_view line(start, std::find_if(start, end, text::isLineEnd));
    if (tableDetector_.isRow(line, atoms_)) rejectFormat("a row of a table", start);
    const std::size_t previousSize = block.size();
    const char* const lineEnd = readFormattedLine(start, end, block);
    if (block.size() == previousSize) return lineEnd;
    isLeading_ = !hasSeenAtom_ && leadingStepCount_ < kMaxLeadingSteps;
    const TableDetector candidate(line, atoms_);
    hasSeenAtom_ = candidate.hasAtom();
    const bool mayBeHeader = isLeading_ && (leadingStepCount_ == 0 || candidate.isDelimited());
    tableDetector_ = mayBeHeader ? candidate : TableDetector();
    ++leadingStepCount_;
    return lineEnd;
  }

  const char* readFormattedLine(const char* start, const char* end, StepBlock& block) {
    if (const char* lineEnd = readLine(start, end, block)) return lineEnd;
    const char* const lineEnd = std::find_if(start, end, text::isLineEnd);
    rejectJoinedAtom({start, lineEnd});
    // Removing an escape sequence can join two bytes into a space, which takes a second pass.
    std::string line(start, lineEnd);
    line.append(kPadding + 1, '\n');
    do {
      block.discardStep();
      line = stripFormatting(line);
    } while (readLine(line.data(), line.data() + line.size(), block) == nullptr);
    return lineEnd;
  }

  // An escape sequence inside a word may highlight a part of it, or separate two names.
  void rejectJoinedAtom(std::string_view line) const {
    const std::string joined = stripFormatting(line.substr(0, line.find("# ")));
    const std::string separated = stripFormatting(line.substr(0, line.find("# ")), " ");
    if (countTokens(joined) == countTokens(separated)) return;
    const std::vector<std::string> joinedWords = splitWords(joined);
    const base::HashSet<std::string> joinedWordSet(joinedWords.begin(), joinedWords.end());
    for (const std::string& word : splitWords(separated)) {
      if (joinedWordSet.contains(word) || !atoms_.findEmbeddedAtom({word})) continue;
      throwError(std::format("an escape sequence joins the atom '{}' to another word; put a space "
                             "between them, or remove the escape sequences",
                             text::abbreviateText(word)),
                 line.data(), line.data());
    }
  }

  // Returns the line end. `hash` may be part of the data, as in `#12` and `job #a7 alarm`.
  [[nodiscard, gnu::noinline]] const char* skipComment(const char* record, const char* hash,
                                                       const char* end, bool isAfterToken) const {
    const char* const lineEnd = std::find_if(hash, end, text::isLineEnd);
    if (isSeparator(hash[1]) || hash[1] == '#') return lineEnd;
    const bool isAmbiguous =
        isAfterToken ? findColouredAtom({hash, lineEnd}).has_value() ||
                           atoms_.findEmbeddedAtom(splitWords({hash, lineEnd})).has_value()
                     : hash[1] >= '0' && hash[1] <= '9';
    if (!isAmbiguous) return lineEnd;
    throwError(std::format("'{}' may be a name or start a comment; put the name in double quotes, "
                           "or a space after '#'",
                           text::abbreviateText(scanToken(hash).text)),
               record, hash);
  }

  // An atom next to a colour code that a log has stored as text, as in `[31malarm[0m`.
  [[nodiscard]] std::optional<logic::AtomId> findColouredAtom(std::string_view source) const {
    if (!source.contains('[')) return std::nullopt;
    return atoms_.findEmbeddedAtom(splitWords(blankStoredColourCodes(stripFormatting(source))));
  }

  // Returns the line end, or null if the line needs `stripFormatting` first.
  const char* readLine(const char* start, const char* end, StepBlock& block) {
    Word* const words = block.getCurrentWords().data();
    const Word stepBit = Word{1} << (block.size() % StepBlock::kWordBits);
    bool isStep = false;
    bool hasAtom = false;
    const char* modifier = nullptr;  // a token that would change the value of an atom
    const char* cursor = start;
    while (!text::isLineEnd(*cursor)) {
      if (isSeparator(*cursor)) {
        if (*cursor++ == kEscape) return nullptr;
        continue;
      }
      if (*cursor == '#') {
        cursor = skipComment(start, cursor, end, isStep);
        break;
      }
      const char* const token = cursor;
      const std::size_t tokenClass =
          *cursor == '"' ? readQuotedName(start, cursor, end) : readToken(start, cursor);
      isStep = true;
      if (tokenClass < kFormattedToken) {
        words[tokenClass] |= stepBit;
        hasAtom = true;
        continue;
      }
      if (tokenClass == kFormattedToken) return nullptr;
      if (isModifier(tokenClass, token, hasAtom)) modifier = token;
    }
    if (modifier != nullptr && hasAtom) rejectModifier(start, modifier);
    if (isStep) block.finishStep();
    return cursor;
  }

  std::size_t readToken(const char* record, const char*& cursor) {
    const TraceToken token = scanToken(cursor);
    cursor += token.text.size();
    if (const auto cached = tokenClasses_.find(token); cached != tokenClasses_.end())
      return cached->second;
    return classifyAndCache(record, token);
  }

  [[gnu::noinline]] std::size_t classifyAndCache(const char* record, const TraceToken& token) {
    const std::string_view text = token.text;
    if (*(text.data() + text.size()) == kEscape) return kFormattedToken;
    const std::optional<std::size_t> slot = findSlot(text);
    const std::size_t tokenClass = slot ? *slot : classifyOrReject(record, text);
    const bool dependsOnPosition = !slot && (parseTruthValue(text) || text == "{" || text == "[");
    if (tokenClasses_.size() < kMaxCachedTokens + slots_.size() &&
        text.size() < kMaxCachedTokenBytes && !dependsOnPosition) {
      const std::span<const char> copy = tokenPool_.store(text);
      tokenClasses_.emplace(TraceToken{{copy.data(), copy.size()}, token.hash}, tokenClass);
    }
    return tokenClass;
  }

  // `token` is not an atom.
  std::size_t classifyOrReject(const char* record, std::string_view token) {
    if (!isAsciiText(token) && stripFormatting(token) != token) return kFormattedToken;
    if (isJsonStart(record, token)) rejectFormat("JSON", record, true);
    if (parseTruthValue(token) && isCsvCell(record, token))
      rejectFormat(std::format("the value '{}'", token), record);
    if (atoms_.hasNonAsciiAtom() && !isValidUtf8(token))
      throwError("this is not UTF-8 text; save it as UTF-8", record, token.data());
    const std::vector<std::string> words = splitWords(token);
    if (const std::optional<logic::AtomId> atom = atoms_.findEmbeddedAtom(words))
      rejectEmbeddedAtom(record, token, *atom);
    // The semicolon in `[1;31m` splits a colour code between two tokens.
    const bool mayContinueCode = token.data() - record > 1 && *(token.data() - 1) == ';' &&
                                 *(token.data() - 2) >= '0' && *(token.data() - 2) <= '9';
    if (const std::optional<logic::AtomId> atom =
            mayContinueCode ? findColouredAtom(std::format("[{}", token)) : findColouredAtom(token))
      rejectEmbeddedAtom(record, token, *atom);
    ignoreName(token);
    return classifyUnknownToken(token, words);
  }

  [[gnu::noinline]] std::size_t readQuotedName(const char* record, const char*& cursor,
                                               const char* end) {
    const char* const token = cursor;
    std::string_view rest(cursor + 1, end);
    const std::optional<std::string> name = text::takeQuotedString(rest, "\"");
    if (!name) throwError("this quotation mark is never closed", record, token);
    cursor = rest.data();
    const std::string_view suffix = *cursor == '#' ? "" : scanToken(cursor).text;
    if (name->contains(kEscape) || stripFormatting(suffix) != suffix) return kFormattedToken;
    const std::optional<std::size_t> slot = findSlot(*name);
    if (slot && !suffix.empty())
      rejectEmbeddedAtom(record, {token, cursor + suffix.size()}, base::toId<logic::AtomId>(*slot));
    if (!slot && isAfterDelimiter(record, token) && isCellValue(*name))
      rejectFormat(std::format("the value '{}'", text::abbreviateText(*name)), record);
    if (!slot) ignoreName(*name);
    return slot.value_or(kIgnoredToken);
  }

  std::optional<std::size_t> findSlot(std::string_view name) {
    const std::optional<logic::AtomId> atom = atoms_.findAtom(name);
    if (!atom) return std::nullopt;
    reportName(name, atom);
    const std::string_view atomName = formulas_.getName(*atom);
    if (name != atomName && text::normalizeUnicode(name) != text::normalizeUnicode(atomName))
      addIfNew(respeltNames_, std::pair<std::string, std::string>(name, atomName));
    return base::toIndex(*atom);
  }

  void ignoreName(std::string_view name) {
    if (name == "-") return;
    reportName(name, std::nullopt);
    if (unknownNames_.size() < kMaxReportedNames)
      addIfNew(unknownNames_, text::abbreviateText(name));
  }

  template <class Item>
  static void addIfNew(std::vector<Item>& items, Item item) {
    if (items.size() < kMaxReportedNames && std::ranges::find(items, item) == items.end())
      items.push_back(std::move(item));
  }

  // The previous step may have been a header.
  [[noreturn]] void rejectFormat(std::string_view found, const char* record, bool isJson = false) {
    areStepsInvalid_ = tableDetector_.mayBeHeader();
    const std::string message =
        std::format("expected a list of atoms, found {}; {}, or read the trace as {}", found,
                    kTextFormatAdvice, isJson ? "JSON Lines" : "CSV, with a column for each atom");
    rethrowAt(text::InputError(message).withField(isJson ? "jsonl" : "csv"), record, record);
  }

  [[noreturn]] void rejectEmbeddedAtom(const char* record, std::string_view token,
                                       logic::AtomId atom) const {
    throwError(
        std::format("expected an atom, found '{}', which contains the atom '{}'; {}, and put "
                    "any other name in double quotes",
                    text::abbreviateText(token), text::abbreviateText(formulas_.getName(atom)),
                    kTextFormatAdvice),
        record, token.data());
  }

  [[noreturn]] void rejectModifier(const char* record, const char* token) const {
    throwError(std::format("expected an atom, found '{}', which may negate an atom or give it a "
                           "value; {}, and put any other name in double quotes",
                           text::abbreviateText(scanToken(token).text), kTextFormatAdvice),
               record, token);
  }

  base::HashMap<TraceToken, std::size_t, TraceTokenHash> tokenClasses_;
  base::SpanPool<char> tokenPool_;
  TableDetector tableDetector_;
  std::size_t leadingStepCount_ = 0;
  bool isLeading_ = true;  // until the step after the first one with an atom
  bool hasSeenAtom_ = false;
};

}  // namespace

std::unique_ptr<TraceReader> makeTextReader(const logic::FormulaManager& formulas,
                                            NameCallback onName) {
  return std::make_unique<TextReader>(formulas, std::move(onName));
}

}  // namespace tactus::detail::monitor
