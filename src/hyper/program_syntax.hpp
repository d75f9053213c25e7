// The syntax tree of a program. docs/hyper.md has the grammar. Each view points into its text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"

namespace tactus::detail::hyper::syntax {

// NOLINTBEGIN(misc-no-recursion): the parser bounds the depth of the trees

struct Expression {
  // The kinds from `Arithmetic` to `Concatenation` fold any number of operands from the left. The
  // operands of a `Selection` are an expression and its selectors, which each have an index or the
  // two bounds of a slice.
  enum class Kind : std::uint8_t {
    Number,
    Boolean,
    Name,
    Call,
    Not,
    Negation,
    Arithmetic,
    ShortCircuit,
    Shift,
    Comparison,
    Concatenation,
    Selection,
    Selector
  };

  Kind kind;
  std::string_view token;  // its first one
  std::vector<Expression> operands = {};
  std::string_view precedingOperator = {};  // in its parent
};

struct Statement {
  enum class Kind : std::uint8_t {
    Assign,
    ReadHigh,
    ReadLow,
    Output,
    Declassify,
    If,
    Choose,
    While,
    ForUp,
    ForDown,
    Call,
    Return
  };

  Kind kind = Kind::Assign;
  std::string_view token = {};  // its first one
  std::size_t line = 0;
  std::string text = {};  // without its blocks, and abbreviated
  // In the order of the text. Those of FOR are its index and its two bounds.
  std::vector<Expression> expressions = {};
  std::vector<Statement> body = {};
  std::vector<Statement> elseBody = {};
};

// NOLINTEND(misc-no-recursion)

struct Declaration {
  std::string_view name;
  std::size_t elementCount = 0;         // 0 unless it is an array
  std::size_t width = 0;                // 0 for a number, and for a reference
  bool isReference = false;             // a VAR parameter
  std::vector<Expression> values = {};  // of a constant
};

struct Function {
  std::string_view name;
  std::vector<Declaration> parameters = {};
  std::size_t resultWidth = 0;  // 0 without a result
  std::vector<Declaration> locals = {};
  std::vector<Statement> body = {};
};

struct Tree {
  std::string_view text;  // without a byte-order mark
  std::vector<Declaration> declarations = {};
  std::vector<Function> functions = {};
  std::vector<Statement> body = {};
};

// Throws `InputError`.
Tree parseTree(std::string_view text, base::Budget& budget);

}  // namespace tactus::detail::hyper::syntax
