// The lexical tables of each syntax, derived from the table of operators, and the parser's options.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "logic/formula.hpp"
#include "logic/operators.hpp"
#include "tactus/parameters.hpp"
#include "tactus/syntax.hpp"

namespace tactus::detail::logic {

// The operators that a job accepts. Each includes those of the one before.
enum class Logic : std::uint8_t { Linear, Strategic, Epistemic };

struct ParseOptions {
  Logic logic = Logic::Epistemic;
  const Vocabulary* vocabulary = nullptr;  // if given, the only atoms and agents
  // Replaces the vocabulary's atoms: returns an error message, or "" if the name is an atom.
  std::function<std::string(std::string_view)> validateAtom = {};
  std::string_view enclosingText = {};  // the text that contains the formula, for error locations
  Syntax syntax = Syntax::Tactus;
  // A declared atom such as `FD` is accepted even if `F D` is a formula too. This is for formulas
  // that are stored with their model, or that cannot contain quotes.
  bool prefersDeclaredAtoms = true;
  bool isFinite = false;       // traces are, so Spot's `X` is weak and there are no quantifiers
  Parameters parameters = {};  // replace constants that the text defines
  bool hasFrames = false;      // so the symbols of G and F are Box and Diamond
  bool acceptsTimeUnits = false;
};

// One spelling of an operator.
struct Symbol {
  std::string_view text;
  std::string_view closer;  // of the list of agents that follows `text`, if there is one
  Op op = Op::True;
};

// The names in one syntax. Tactus's own are in logic/words.hpp.
struct SyntaxInfo {
  Syntax syntax;
  std::string_view name;
  std::string_view atomStart = {};  // character sets
  std::string_view atomRest = {};
  std::string_view agentCharacters = {};
  bool hasQuotes = false;
  bool hasSquareBrackets = false;
  bool hasLists = false;  // separated by semicolons
};

const SyntaxInfo& getSyntaxInfo(Syntax syntax);

// Letter case does not matter. Throws `InputError`.
Syntax parseSyntaxName(std::string_view name);

// The longest spelling of an operator that `text` starts with, or null.
const Symbol* matchSymbol(std::string_view text, Syntax syntax);

// The spelling that Tactus prints.
Symbol getPrintedSymbol(Op op);

// The constant or operator that the whole of `word` spells in Tactus's syntax, as `xor` does.
std::optional<Op> findKeyword(std::string_view word);

// The operator that `word` is in Tactus's syntax where it cannot be an atom, as `O` is in `O p`.
std::optional<Op> findContextualKeyword(std::string_view word);

// The operator of a constructor such as `IfElse`: `Atom` for `Variable`, and `True` for `Constant`.
std::optional<Op> findConstructor(std::string_view word);

}  // namespace tactus::detail::logic
