// Turns the text of a formula into tokens. A quantifier with its coalition is one token.
// lexer.cpp has what all syntaxes share, lexer_words.cpp the words of Tactus's own,
// lexer_foreign.cpp those of the other tools, lexer_bounds.cpp the bounds of operators, and
// lexer_comparisons.cpp comparisons.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "logic/ambiguous_words.hpp"
#include "logic/formula.hpp"
#include "logic/syntax.hpp"

namespace tactus::detail::logic {

inline constexpr std::uint32_t kMaxStepBound = 1'000'000'000;

struct Token {
  // A constructor is a prefix operator with two operands, as in `And p q`.
  enum class Kind : std::uint8_t {
    Operand,
    Prefix,
    Constructor,
    Infix,
    Semicolon,
    Open,
    Close,
    End
  };

  Kind kind = Kind::End;
  std::string_view text;  // a view into the input, which gives the token's location
  Op op = Op::True;
  FormulaId operand = kTrue;
  Coalition coalition = kEmptyCoalition;
  std::optional<StepBounds> bounds = {};
  bool hasStrongMark = false;  // the `!` of `X[!]` and `F[1:3!]`
};

class Definitions;

class Lexer {
 public:
  struct Position {
    std::string_view rest;
    std::vector<Token> queue = {};
    std::size_t queueIndex = 0;
    bool isAfterOperand = false;
  };

  // Without `definitions`, there are no indices or iterations.
  Lexer(std::string_view text, FormulaManager& formulas, const ParseOptions& options,
        Definitions* definitions = nullptr);

  Token readToken();
  // Continues at `position`, which is within the text, and returns the previous one.
  Position exchangePosition(Position position);
  // Fails if atoms are declared and `name` is none of them.
  FormulaId makeAtom(std::string_view name, std::string_view source);
  // Reads agents, with commas between them, up to `closer`, or to the end if that is empty.
  std::vector<AgentId> scanAgents(std::string_view closer);

  // Of the tokens so far. It is empty where the atoms are declared in advance.
  AmbiguousWords takeAmbiguousWords() { return std::move(ambiguousWords_); }

  // Both throw `InputError` at a view into the input.
  [[noreturn]] void fail(std::string message, std::string_view source) const;
  [[noreturn]] void failExpecting(std::string_view expected, std::string_view found,
                                  std::string_view hint = "") const;

 private:
  struct Bound {
    std::int64_t value;  // in steps, or with a unit in nanoseconds
    bool hasUnit = false;
  };

  void scan();
  bool scanPunctuation();
  void scanSymbol(const Symbol& symbol);
  std::string scanQuoted();
  std::string scanAgent();
  bool scanReference(std::string_view word, bool allowsIndex);
  [[nodiscard]] bool isAgentReferenceNext() const;

  void validateAtom(std::string_view name, std::string_view source) const;

  bool scanComparison();
  [[nodiscard]] bool checkFirstSignal() const;

  bool scanNativeToken();
  void scanWord();
  bool scanKnowledge(std::string_view word);
  bool scanContextualKeyword(std::string_view word);
  bool scanConstructor(std::string_view word);
  void emitDeclaredWord(const std::string& word, std::string_view source);
  void rejectDeclaredSplit(std::string_view word, std::string_view source) const;
  void emitPieces(const std::vector<std::string_view>& pieces, std::string_view word,
                  std::string_view source);
  void emitUnquotedAtom(const std::string& word, std::string_view source);
  [[nodiscard]] bool isOperandNext() const;

  bool scanForeignToken();
  [[nodiscard]] std::size_t measureForeignAtom() const;
  void scanSpotSuffix();
  bool skipSpotComment();

  [[nodiscard]] bool areBoundsNext() const;
  void scanBounds();
  std::optional<Bound> scanLastBound();
  std::optional<Bound> scanBound();
  [[nodiscard]] StepBounds makeBounds(Bound first, std::optional<Bound> last,
                                      std::string_view source) const;

  void emit(Op op, std::string_view source, Coalition coalition = kEmptyCoalition);
  void emitAtom(std::string_view name, std::string_view source);
  void negateLastOperand();
  void skipBlanks();
  bool accept(std::string_view spelling);
  [[nodiscard]] bool hasDeclaredAtoms() const;
  [[nodiscard]] bool isDeclared(std::string_view atom) const;
  [[nodiscard]] std::string_view peekWord() const;
  [[nodiscard]] std::string_view getTextSince(std::string_view start) const;

  std::string_view text_;
  std::string_view rest_;
  FormulaManager& formulas_;
  const ParseOptions& options_;
  const SyntaxInfo& syntax_;
  Definitions* definitions_;
  bool mayHaveComparison_;
  std::size_t validatedComparisonCount_;
  std::vector<Token> queue_;  // one word may give several tokens
  std::size_t queueIndex_ = 0;
  bool isAfterOperand_ = false;
  bool hasConstructor_ = false;  // with two operands, so that two atoms may adjoin
  AmbiguousWords ambiguousWords_;
  std::vector<bool> isSeenUnquoted_;  // by atom
};

// `text` from its first character that is neither white space nor in a `#` comment.
std::string_view skipSpacesAndComments(std::string_view text);

// Whether `text` holds nothing but white space and comments.
inline bool isBlank(std::string_view text) {
  return skipSpacesAndComments(text).empty();
}

}  // namespace tactus::detail::logic
