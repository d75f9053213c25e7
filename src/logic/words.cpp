#include "logic/words.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "text/utf8.hpp"

namespace tactus::detail::logic {
namespace {

// Longer words are not split, which keeps the number of readings bounded.
constexpr std::size_t kMaxSplitWordLength = 256;
constexpr char32_t kCombiningMacron = 0x304;
constexpr char32_t kCombiningOverline = 0x305;

// No operator is a letter beyond ASCII, so all of those count as lower case.
bool isLower(char c) {
  return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80;
}
bool isUpper(char c) {
  return c >= 'A' && c <= 'Z';
}
bool isDigit(char c) {
  return c >= '0' && c <= '9';
}
bool isCombiningMark(char32_t code) {
  return code >= 0x300 && code < 0x370;
}
bool isSubscript(char32_t code) {
  return code >= 0x2080 && code < 0x20A0;
}

// Beyond ASCII, all but the blocks of punctuation and symbols, where the operators are.
bool isWordCharacter(char32_t code) {
  if (code < 0x80) {
    const char c = static_cast<char>(code);
    return isLower(c) || isUpper(c) || isDigit(c) || c == '_';
  }
  const bool isModifier = code >= 0x2B0 && code < 0x300;  // such as the ˜ of a typeset paper
  return (code >= 0xC0 && code < 0x2000 && code != U'×' && code != U'÷' && !isModifier) ||
         isSubscript(code) || (code >= 0x3040 && code < 0xD800);
}

// The operator that the first character of `text` spells, unless it has an accent.
std::optional<Op> findLetterOperator(std::string_view text) {
  if (text.empty() || !isUpper(text[0])) return std::nullopt;
  if (text.size() > 1 &&
      isCombiningMark(text::decodeFirstCharacter(text.substr(1)).code.value_or(0)))
    return std::nullopt;
  return findKeyword(text.substr(0, 1));
}

bool startsWithInfixLetter(std::string_view text) {
  return isInfix(findLetterOperator(text).value_or(Op::Atom));
}

bool startsWithTemporalLetter(std::string_view text) {
  return isTemporal(findLetterOperator(text).value_or(Op::Atom));
}

bool isConstant(std::string_view word) {
  return findKeyword(word) == Op::True || findKeyword(word) == Op::False;
}

std::size_t measureShortAtom(std::string_view word) {
  std::size_t length = text::decodeFirstCharacter(word).bytes;
  while (length < word.size()) {
    const auto [code, bytes] = text::decodeFirstCharacter(word.substr(length));
    if (!isDigit(word[length]) && word[length] != '_' && !isCombiningMark(code.value_or(0))) break;
    length += bytes;
  }
  return length;
}

// The atoms that `operand` may be after some of its leading letters are read as prefix operators.
std::vector<std::string_view> listPrefixedAtoms(std::string_view operand, Logic logic) {
  std::vector<std::string_view> atoms;
  const std::size_t prefixLength = countPrefixLetters(operand);
  for (std::size_t i = 0; i <= prefixLength && i < operand.size(); ++i) {
    const std::string_view atom = operand.substr(i);
    if (!isDigit(atom[0]) && (atom.size() > 1 || !findLetterOperator(atom))) atoms.push_back(atom);
    if (logic == Logic::Linear && !startsWithTemporalLetter(atom)) break;
  }
  return atoms;
}

}  // namespace

std::string_view getLeadingWord(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const auto [code, bytes] = text::decodeFirstCharacter(text.substr(length));
    if (!code || !isWordCharacter(*code)) break;
    length += bytes;
  }
  return text.substr(0, length);
}

std::size_t countPrefixLetters(std::string_view word) {
  std::size_t count = 0;
  while (!isInfix(findLetterOperator(word.substr(count)).value_or(Op::And))) ++count;
  return count;
}

std::vector<std::string_view> splitShortAtoms(std::string_view word, WordContext context) {
  if (std::ranges::none_of(word, isUpper)) return {};
  std::vector<std::string_view> pieces;
  const auto take = [&](std::size_t length) {
    pieces.push_back(word.substr(0, length));
    word.remove_prefix(length);
  };
  bool isAfterOperand = context.isAfterOperand;
  bool hasAtom = false;
  while (!word.empty()) {
    if (isAfterOperand) {
      if (!startsWithInfixLetter(word)) return {};
      take(1);
    }
    const std::size_t run = countPrefixLetters(word);
    const bool endsInOperator = run == word.size();
    if (endsInOperator
            ? hasAtom && !context.isBeforeOperand
            : !isLower(word[run]) || (run > 0 && !startsWithTemporalLetter(word.substr(run - 1)))) {
      return {};
    }
    for (std::size_t i = 0; i < run; ++i) take(1);
    if (!endsInOperator) take(measureShortAtom(word));
    isAfterOperand = hasAtom = true;
  }
  return pieces;
}

std::size_t findAmbiguousPrefix(std::string_view word) {
  std::size_t length = 0;  // up to the last temporal letter
  std::size_t temporalCount = 0;
  for (std::size_t i = 0, run = countPrefixLetters(word); i < run; ++i) {
    if (!startsWithTemporalLetter(word.substr(i))) continue;
    length = i + 1;
    ++temporalCount;
  }
  const std::string_view rest = word.substr(length);
  if (temporalCount == 0 || rest.empty() || isDigit(rest[0])) return 0;
  const bool isLowerCaseWord = isLower(rest[0]) && std::ranges::none_of(rest, isUpper);
  const bool hasTwoOperators = temporalCount > 1 && std::ranges::any_of(rest, isLower);
  return isLowerCaseWord || isConstant(rest) || hasTwoOperators ? length : 0;
}

bool isPrefixWord(std::string_view word) {
  const std::optional<Op> op = findContextualKeyword(word);
  return op ? !isInfix(*op) : !word.empty() && countPrefixLetters(word) == word.size();
}

std::size_t measureOperatorPrefix(std::string_view word) {
  return splitShortAtoms(word, {}).size() > 1 ? countPrefixLetters(word)
                                              : findAmbiguousPrefix(word);
}

std::string WordSplit::format() const {
  std::string text;
  const char* end = word.data();
  for (const std::string_view atom : atoms) {
    if (atom.data() > end)
      text.append(text.empty() ? "" : " ").append(end, atom.data()).append(" ");
    text += atom;
    end = atom.data() + atom.size();
  }
  return text;
}

std::vector<std::string> WordSplit::listRelatedAtoms() const {
  static constexpr auto kPrefixes =
      std::to_array<std::string_view>({"F", "G", "X", "AF", "AG", "AX", "EF", "EG", "EX"});
  std::vector<std::string> related(atoms.begin(), atoms.end());
  const std::string_view ownPrefix = word.substr(0, word.size() - atoms[0].size());
  if (atoms.size() > 1 || !std::ranges::contains(kPrefixes, ownPrefix)) return related;
  for (const std::string_view prefix : kPrefixes) {
    if (prefix != ownPrefix) related.push_back(std::string(prefix).append(atoms[0]));
  }
  return related;
}

bool WordSplit::hasConstant() const {
  return std::ranges::any_of(
      atoms, [](std::string_view atom) { return !isDigit(atom[0]) && isConstant(atom); });
}

std::vector<WordSplit> listWordSplits(std::string_view word, Logic logic) {
  if (word.size() > kMaxSplitWordLength || std::ranges::none_of(word, isUpper)) return {};
  std::vector<WordSplit> splits;
  for (const std::string_view atom : listPrefixedAtoms(word, logic)) {
    if (atom.size() < word.size()) splits.push_back({word, {atom}});
  }
  for (const Op op : {Op::Box, Op::Diamond}) {
    const std::string_view keyword = getPrintedSymbol(op).text;
    if (logic != Logic::Linear && word.size() > keyword.size() && word.starts_with(keyword))
      splits.push_back({word, {word.substr(keyword.size())}});
  }
  WordSplit finest{word, {}};
  std::size_t start = 0;  // of the operand that follows the last infix letter of `finest`
  const auto extendFinest = [&](std::size_t end) {
    const auto atoms = listPrefixedAtoms(word.substr(start, end - start), logic);
    if (atoms.empty()) return;
    finest.atoms.push_back(atoms.back());
    start = end + 1;
  };
  for (std::size_t i = 1; i + 1 < word.size(); ++i) {
    if (!startsWithInfixLetter(word.substr(i))) continue;
    const auto left = listPrefixedAtoms(word.substr(0, i), logic);
    const auto right = listPrefixedAtoms(word.substr(i + 1), logic);
    if (left.empty() || right.empty()) continue;
    // Pairing each with the extremes of the other side avoids a quadratic number of readings.
    for (const std::string_view atom : left) splits.push_back({word, {atom, right.back()}});
    for (const std::string_view atom : right) splits.push_back({word, {left.front(), atom}});
    extendFinest(i);
  }
  extendFinest(word.size());
  if (finest.atoms.size() > 2 && start > word.size()) splits.push_back(std::move(finest));
  return splits;
}

std::string describeAmbiguity(const WordSplit& split) {
  return std::format(
      "'{0}' has two readings: write \"{0}\" in quotes for an atom, or {1} with spaces for a "
      "formula",
      text::abbreviateText(split.word), text::abbreviateText(split.format()));
}

Overline findOverline(std::string_view word) {
  if (std::ranges::all_of(word, [](unsigned char byte) { return byte < 0x80; })) return {};
  const std::string decomposed = text::decomposeUnicode(word);
  std::string atom;
  bool hasOverline = false;
  bool isLetterPending = false;  // the last letter has no bar so far
  bool isEveryLetterCovered = true;
  std::size_t barCount = 0;
  std::size_t lastBarCount = 0;  // on the last character
  for (std::string_view rest = decomposed; !rest.empty();) {
    const auto [character, bytes] = text::decodeFirstCharacter(rest);
    const char32_t code = character.value_or(0);
    if (code == kCombiningOverline || code == kCombiningMacron) {
      if (++lastBarCount > 1) return {Overline::Kind::Partial};
      hasOverline = hasOverline || code == kCombiningOverline;
      isLetterPending = false;
      ++barCount;
    } else {
      atom += rest.substr(0, bytes);
      if (!isCombiningMark(code)) {
        isEveryLetterCovered = isEveryLetterCovered && !isLetterPending;
        isLetterPending = !isDigit(rest[0]) && rest[0] != '_' && !isSubscript(code);
        lastBarCount = 0;
      }
    }
    rest.remove_prefix(bytes);
  }
  if (barCount == 0) return {};
  if (!atom.empty() && ((isEveryLetterCovered && !isLetterPending) ||
                        (hasOverline && barCount == 1 && lastBarCount == 1))) {
    return {Overline::Kind::Negation, text::normalizeUnicode(atom)};
  }
  return {hasOverline ? Overline::Kind::Partial : Overline::Kind::None};
}

bool isPlainAtom(std::string_view name, const std::function<bool(std::string_view)>& isAtom) {
  if (name.empty() || isDigit(name[0]) || getLeadingWord(name) != name || findKeyword(name) ||
      findConstructor(name) || findOverline(name).kind != Overline::Kind::None ||
      !splitShortAtoms(name, {.isBeforeOperand = true}).empty() || findAmbiguousPrefix(name) > 0) {
    return false;
  }
  return std::ranges::none_of(listWordSplits(name, Logic::Epistemic), [&](const WordSplit& split) {
    return split.hasConstant() || std::ranges::any_of(split.listRelatedAtoms(), isAtom);
  });
}

}  // namespace tactus::detail::logic
