// The modules of an SMV file as they are written, before instantiation. All views are into the
// file's text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace tactus::detail::models::smv {

struct Expression {
  enum class Kind : std::uint8_t {
    Boolean,
    Integer,
    Word,
    Name,
    Self,
    Member,  // a.name
    Index,   // a[i]
    Slice,   // a[high:low]
    Not,
    Negation,
    Connective,  // & and | are variadic
    Comparison,
    Arithmetic,
    Shift,
    Concatenation,
    Union,  // variadic, and also {a, b}
    Inclusion,
    Range,
    Case,  // conditions alternate with values; also c ? a : b
    Array,
    Next,
    Call,
    Temporal,
  };

  Kind kind = Kind::Boolean;
  std::string_view token = {};  // the constant, name, operator or function
  std::string_view text = {};   // of the whole expression
  std::vector<Expression> operands = {};
  // The steps that a temporal operator ranges over, if it is bounded.
  std::string_view firstStep = {};
  std::string_view lastStep = {};
  std::uint32_t height = 0;
  bool hasTemporalOperator = false;
};

struct TypeSpecifier {
  enum class Kind : std::uint8_t {
    Boolean,
    Range,
    Enumeration,
    UnsignedWord,
    SignedWord,
    Instance,
    Process,
  };

  Kind kind = Kind::Boolean;
  std::string_view moduleName = {};
  // The range, the values, the width, or the actual parameters.
  std::vector<Expression> arguments = {};
  std::vector<Expression> dimensions = {};  // of an array, as ranges
};

enum class VariableRole : std::uint8_t { State, Input, Frozen };

struct Declaration {
  Expression name;
  TypeSpecifier type;
  VariableRole role;
};

struct Definition {
  Expression name;
  Expression body;
};

struct Statement {
  enum class Kind : std::uint8_t {
    InitialAssignment,  // the three assignments have a target and a value
    NextAssignment,
    InvariantAssignment,
    Initial,
    Transition,
    Invariant,
    Justice,
    Compassion,  // it has two expressions
    CtlSpecification,
    LtlSpecification,
    InvariantSpecification,
    PslSpecification,  // these two have only their text
    Computation,
  };

  Kind kind;
  std::string_view text;
  std::vector<Expression> expressions = {};
  std::string_view name = {};  // of a specification
};

struct Module {
  std::string_view name;
  std::vector<std::string_view> parameters = {};
  std::vector<std::string_view> includedModules = {};  // by ISA
  std::vector<Expression> constants = {};
  std::vector<Declaration> declarations = {};
  std::vector<Definition> definitions = {};
  std::vector<Statement> statements = {};
};

}  // namespace tactus::detail::models::smv
