#include "models/smv/module_parser.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "models/smv/expression_parser.hpp"
#include "models/smv/tokenizer.hpp"

namespace tactus::detail::models::smv {
namespace {

struct StatementKeyword {
  std::string_view keyword;
  Statement::Kind kind;
};
constexpr auto kStatementKeywords = std::to_array<StatementKeyword>({
    {"INIT", Statement::Kind::Initial},
    {"TRANS", Statement::Kind::Transition},
    {"INVAR", Statement::Kind::Invariant},
    {"FAIRNESS", Statement::Kind::Justice},
    {"JUSTICE", Statement::Kind::Justice},
    {"COMPASSION", Statement::Kind::Compassion},
    {"SPEC", Statement::Kind::CtlSpecification},
    {"CTLSPEC", Statement::Kind::CtlSpecification},
    {"LTLSPEC", Statement::Kind::LtlSpecification},
    {"INVARSPEC", Statement::Kind::InvariantSpecification},
    {"PSLSPEC", Statement::Kind::PslSpecification},
    {"COMPUTE", Statement::Kind::Computation},
});

class ModuleParser {
 public:
  ModuleParser(std::string_view text, base::Budget& budget)
      : tokens_(text), expressions_(tokens_, budget) {}

  std::vector<Module> parseAll() {
    std::vector<Module> modules;
    do {
      if (!tokens_.accept("MODULE")) getScanner().failExpecting("MODULE, in capitals");
      Module& module = modules.emplace_back(parseHeader());
      while (!tokens_.peek().empty() && tokens_.peek() != "MODULE") parseSection(module);
    } while (!tokens_.peek().empty());
    return modules;
  }

 private:
  text::Scanner& getScanner() { return tokens_.getScanner(); }

  Module parseHeader() {
    Module module{tokens_.takeName("the name of a module")};
    if (!tokens_.accept("(") || tokens_.accept(")")) return module;
    do {
      module.parameters.push_back(tokens_.takeName("the name of a parameter"));
    } while (tokens_.accept(","));
    tokens_.expect(")");
    return module;
  }

  void parseSection(Module& module) {
    if (!tokens_.isAtSectionEnd())
      getScanner().failExpecting("a section such as VAR, ASSIGN or SPEC");
    const std::string_view keyword = tokens_.take();
    const auto statement =
        std::ranges::find(kStatementKeywords, keyword, &StatementKeyword::keyword);
    if (statement != kStatementKeywords.end()) {
      module.statements.push_back(parseStatement(statement->kind, keyword));
      tokens_.accept(";");
    } else if (keyword == "ISA") {
      module.includedModules.push_back(tokens_.takeName("the name of a module"));
    } else if (keyword == "CONSTANTS") {
      for (Expression& constant : expressions_.parseList(";"))
        module.constants.push_back(std::move(constant));
    } else {
      while (!tokens_.isAtSectionEnd()) {
        parseListEntry(keyword, module);
        tokens_.expect(";");
      }
    }
  }

  void parseListEntry(std::string_view keyword, Module& module) {
    if (keyword == "ASSIGN") {
      module.statements.push_back(parseAssignment());
      return;
    }
    Expression name = expressions_.parseReference();
    if (keyword.ends_with("DEFINE")) {
      tokens_.expect(":=");
      module.definitions.push_back({std::move(name), expressions_.parseExpression()});
      return;
    }
    tokens_.expect(":");
    VariableRole role = keyword == "VAR" ? VariableRole::State : VariableRole::Frozen;
    if (keyword == "IVAR") role = VariableRole::Input;
    module.declarations.push_back({std::move(name), parseType(), role});
  }

  Statement parseAssignment() {
    Statement assignment{Statement::Kind::InvariantAssignment, tokens_.peek()};
    const bool hasPrefix = tokens_.peek() == "init" || tokens_.peek() == "next";
    if (hasPrefix) {
      assignment.kind = tokens_.take() == "init" ? Statement::Kind::InitialAssignment
                                                 : Statement::Kind::NextAssignment;
      tokens_.expect("(");
    }
    assignment.expressions.push_back(expressions_.parseReference());
    if (hasPrefix) tokens_.expect(")");
    tokens_.expect(":=");
    assignment.expressions.push_back(expressions_.parseExpression());
    assignment.text = getScanner().getTextSince(assignment.text);
    return assignment;
  }

  Statement parseStatement(Statement::Kind kind, std::string_view keyword) {
    Statement statement{kind, tokens_.peek()};
    if (kind >= Statement::Kind::PslSpecification) {
      statement.text = keyword;
      while (!tokens_.isAtSectionEnd()) tokens_.take();
    } else if (kind >= Statement::Kind::CtlSpecification) {
      if (tokens_.accept("NAME")) {
        statement.name = expressions_.parseReference().text;
        tokens_.expect(":=");
      }
      statement.expressions.push_back(expressions_.parseFormula());
      if (tokens_.accept("IN")) statement.expressions.push_back(expressions_.parseReference());
    } else if (kind == Statement::Kind::Compassion) {
      tokens_.expect("(");
      statement.expressions = expressions_.parseList(")");
      if (statement.expressions.size() != 2)
        getScanner().fail("COMPASSION takes two conditions, as in (p, q)", keyword);
    } else {
      statement.expressions.push_back(expressions_.parseExpression());
    }
    statement.text = getScanner().getTextSince(statement.text);
    return statement;
  }

  Expression parseBounds() {
    Expression range = expressions_.parseRange();
    if (range.kind != Expression::Kind::Range) getScanner().failExpecting("'..'");
    return range;
  }

  TypeSpecifier parseType() {
    TypeSpecifier type;
    while (tokens_.accept("array")) {
      type.dimensions.push_back(parseBounds());
      tokens_.expect("of");
    }
    const std::string_view token = tokens_.peek();
    if (token == "integer" || token == "real")
      getScanner().fail(std::format("the type {} is infinite; use a range, as in 0..9", token),
                        token);
    if (tokens_.accept("boolean")) return type;
    if (token == "word" || token == "unsigned" || token == "signed") {
      type.kind =
          token == "signed" ? TypeSpecifier::Kind::SignedWord : TypeSpecifier::Kind::UnsignedWord;
      if (tokens_.take() != "word") tokens_.expect("word");
      tokens_.expect("[");
      type.arguments.push_back(expressions_.parseExpression());
      tokens_.expect("]");
    } else if (tokens_.accept("{")) {
      type.kind = TypeSpecifier::Kind::Enumeration;
      type.arguments = expressions_.parseList("}");
    } else if (tokens_.accept("process") || isAtInstance()) {
      type.kind = token == "process" ? TypeSpecifier::Kind::Process : TypeSpecifier::Kind::Instance;
      type.moduleName = tokens_.takeName("the name of a module");
      if (tokens_.accept("(") && !tokens_.accept(")")) type.arguments = expressions_.parseList(")");
    } else {
      type.kind = TypeSpecifier::Kind::Range;
      type.arguments.push_back(parseBounds());
    }
    return type;
  }

  // A range may start with a name too, but has `..` before the end of the declaration.
  bool isAtInstance() {
    if (!tokens_.isAtName()) return false;
    int depth = 0;
    for (Tokenizer rest = tokens_; !rest.isAtSectionEnd() && rest.peek() != ";";) {
      const std::string_view token = rest.take();
      if (token == "(" || token == ")") depth += token == "(" ? 1 : -1;
      if (depth == 0 && (token == ".." || token == ":")) return token == ":";
    }
    return true;
  }

  Tokenizer tokens_;
  ExpressionParser expressions_;
};

}  // namespace

bool startsWithModule(std::string_view text) {
  return Tokenizer(text).getScanner().isNext("MODULE");
}

std::vector<Module> parseModules(std::string_view text, base::Budget& budget) {
  return ModuleParser(text, budget).parseAll();
}

}  // namespace tactus::detail::models::smv
