// Words in Tactus's own syntax, where operators may adjoin atoms, as in `AGp` and `pUq`. Every
// function but `getLeadingWord` takes a word in Unicode normalization form C.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "logic/syntax.hpp"

namespace tactus::detail::logic {

// The longest prefix of `text` made of letters, digits and underscores.
std::string_view getLeadingWord(std::string_view text);

// The length of the run of prefix operator letters at the start of `word`.
std::size_t countPrefixLetters(std::string_view word);

struct WordContext {
  bool isAfterOperand = false;   // as `Uq` in `(p)Uq`
  bool isBeforeOperand = false;  // as `pU` in `pU(q)`
};

// Splits a word such as `GpUXq1` into operator letters and short atoms: one lower-case letter, then
// digits or underscores. The result is empty if the word has another form.
std::vector<std::string_view> splitShortAtoms(std::string_view word, WordContext context);

// For a word that is ambiguous whatever the other atoms are, such as `Grant` or `GFAck`, the length
// of the prefix that reads as operators. Otherwise 0.
std::size_t findAmbiguousPrefix(std::string_view word);

// Whether `word` is operators that may precede a formula, as `GF` and `O` are.
bool isPrefixWord(std::string_view word);

// The length of the operators that `word` may start with, as `Gx` and `Fuel` do, or 0.
std::size_t measureOperatorPrefix(std::string_view word);

// A reading of a word as operators and atoms, as `safe U goal` is of `safeUgoal`.
struct WordSplit {
  std::string_view word;
  std::vector<std::string_view> atoms;  // views into `word`; each other letter is an operator

  // With a space on each side of each atom.
  [[nodiscard]] std::string format() const;
  // The atoms whose existence makes this reading plausible: its own, and for `GReq` also `FReq` and
  // the other words with one temporal operator before the same atom.
  [[nodiscard]] std::vector<std::string> listRelatedAtoms() const;
  // As `pUfalse` has, which makes it plausible in any case.
  [[nodiscard]] bool hasConstant() const;
};

// The readings with prefix operators only, with one infix operator, and with all infix operators.
std::vector<WordSplit> listWordSplits(std::string_view word, Logic logic);

// The error message for a word that is either an atom or `split`.
std::string describeAmbiguity(const WordSplit& split);

struct Overline {
  enum class Kind : std::uint8_t { None, Negation, Partial };

  Kind kind = Kind::None;
  std::string atom = {};  // the word without the overline
};

// An overline negates an atom if it covers the last character or every letter. A macron does so
// only on every letter, since in a longer word it is an accent.
Overline findOverline(std::string_view word);

// Whether `name` reads as that atom wherever it stands, so that it needs no quotes. `isAtom` tells
// which other atoms there are.
bool isPlainAtom(std::string_view name, const std::function<bool(std::string_view)>& isAtom);

}  // namespace tactus::detail::logic
