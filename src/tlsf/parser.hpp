// Parses the sections and expressions of a TLSF file, without expanding them. The precedences are
// those of the format's reference tool, SyFCo.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "logic/expansion/expression.hpp"
#include "tlsf/specification.hpp"

namespace tactus::detail::tlsf {

struct Declaration {
  logic::NameId name;
  std::string_view source;
};

struct Enumeration {
  struct Item {
    Declaration declaration;
    std::vector<std::string_view> patterns;  // of 0, 1 and *, with bit 0 first
  };
  Declaration declaration;
  std::vector<Item> items;
};

struct SignalDeclaration {
  Declaration declaration;
  bool isInput;
  std::size_t line;
  const logic::Expression* width = nullptr;  // of a bus
  std::optional<Declaration> enumeration = {};
};

struct StatementSyntax {
  Section section;
  const logic::Expression* expression;
  std::size_t line;
};

struct ParsedFile {
  bool isMoore = false;
  bool isStrict = false;
  bool isFinite = false;
  bool hasMooreTarget = false;
  std::vector<logic::NameId> parameters;  // they are among the definitions
  std::vector<Enumeration> enumerations;
  std::vector<SignalDeclaration> signals;
  std::vector<StatementSyntax> statements;
};

// Parses `tree.text`, and adds its expressions and definitions to `tree`. Throws `InputError`.
ParsedFile parseFile(logic::SyntaxTree& tree);

}  // namespace tactus::detail::tlsf
