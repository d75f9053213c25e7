#include "models/ispl/formula_parser.hpp"

#include <array>
#include <cstdint>
#include <format>
#include <optional>
#include <utility>

#include "logic/printer.hpp"
#include "models/ispl/expression_parser.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models {
namespace {

enum class Dialect : std::uint8_t { Branching, Ltl, CtlStar };

constexpr auto kEpistemicKeywords =
    std::to_array<std::pair<std::string_view, logic::Op>>({{"K", logic::Op::Knows},
                                                           {"GK", logic::Op::EverybodyKnows},
                                                           {"DK", logic::Op::DistributedKnowledge},
                                                           {"GCK", logic::Op::CommonKnowledge},
                                                           {"O", logic::Op::Deontic}});

// `letter` must be one of A, E, F, G and X.
logic::Op getPrefixOperator(char letter) {
  switch (letter) {
    case 'A': return logic::Op::AllPaths;
    case 'E': return logic::Op::SomePath;
    case 'F': return logic::Op::Eventually;
    case 'G': return logic::Op::Always;
    case 'X': return logic::Op::Next;
    default: std::unreachable();
  }
}

class IsplFormulaParser {
 public:
  IsplFormulaParser(text::Scanner& scanner, const IsplModel& model,
                    const base::NameTable<logic::AgentId>& groups)
      : scanner_(scanner), model_(model), groups_(groups) {}

  std::string translateFormula() {
    const std::string_view start = scanner_.getRemainingText();
    if (!isAtName()) readDialect();
    const logic::FormulaId formula = parseImplication();
    if (dialect_ != Dialect::Ltl && !formulas_.getTraits(formula).isStateFormula) {
      scanner_.fail(
          "a temporal operator here has no quantifier; put one before it, as in AG, or start with "
          "LTL",
          start);
    }
    return logic::printFormula(formulas_, formula);
  }

 private:
  void readDialect() {
    if (scanner_.isNext("LDL") || scanner_.isNext("CDL"))
      scanner_.fail("LDL formulas are not supported; LTL, CTL*, CTL and ATL are",
                    scanner_.getRemainingText());
    if (scanner_.accept("LTL"))
      dialect_ = Dialect::Ltl;
    else if (scanner_.accept("CTL*"))
      dialect_ = Dialect::CtlStar;
  }

  logic::FormulaId parseImplication(bool isFirst = true) {
    const text::Scanner::NestingGuard level(scanner_);
    const logic::FormulaId left = parseJunction(logic::Op::Or, isFirst);
    return scanner_.accept("->")
               ? formulas_.make(logic::Op::Implies, {left, parseImplication(false)})
               : left;
  }

  // `isFirst` is false after a connective, until a parenthesis opens.
  logic::FormulaId parseJunction(logic::Op op, bool isFirst) {
    std::vector<logic::FormulaId> operands;
    do {
      isFirst = isFirst && operands.empty();
      operands.push_back(op == logic::Op::Or ? parseJunction(logic::Op::And, isFirst)
                                             : parseUntil(isFirst));
    } while (scanner_.accept(op == logic::Op::Or ? "or" : "and"));
    return operands.size() == 1 ? operands[0] : formulas_.make(op, operands);
  }

  // In CTL and ATL, U has the lowest precedence, and `parsePrimary` reads it.
  logic::FormulaId parseUntil(bool isFirst) {
    const logic::FormulaId left = parseUnary();
    if (!isAtLtlUntil()) return left;
    if (dialect_ == Dialect::CtlStar && !isFirst)
      throwAmbiguityError("!p and q U r", "(!p and q) U r", "!p and (q U r)");
    scanner_.take(1);
    const logic::FormulaId right = parseTemporalOperand();
    if (isAtLtlUntil()) throwAmbiguityError("p U q U r", "(p U q) U r", "p U (q U r)");
    return formulas_.make(logic::Op::Until, {left, right});
  }

  logic::FormulaId parseUnary() {
    const std::string_view word = scanner_.peekWord();
    if (scanner_.accept("!")) {
      const text::Scanner::NestingGuard level(scanner_);
      const logic::FormulaId operand = parseUnary();
      if (isAtLtlUntil()) throwAmbiguityError("!p U q", "!(p U q)", "(!p) U q");
      return formulas_.make(logic::Op::Not, {operand});
    }
    if (scanner_.isNext("<")) {
      rejectQuantifierInLtl();
      scanner_.take(1);
      const logic::Coalition group = readGroup();
      scanner_.expect(">");
      return formulas_.make(logic::Op::Strategic, {parseTemporalOperand()}, group);
    }
    if (word.empty() || word.find_first_not_of("AEFGX") != std::string_view::npos || isAtName())
      return parsePrimary();
    if (word[0] == 'A' || word[0] == 'E') rejectQuantifierInLtl();
    const logic::Op op = getPrefixOperator(scanner_.take(1)[0]);
    return formulas_.make(op, {parseTemporalOperand()});
  }

  logic::FormulaId parseTemporalOperand() {
    const text::Scanner::NestingGuard level(scanner_);
    const logic::FormulaId operand = parseUnary();
    const logic::Op op = formulas_.getOp(operand);
    if (dialect_ == Dialect::CtlStar && formulas_.getTraits(operand).isStateFormula &&
        op != logic::Op::Not && !logic::isStrategic(op) &&
        (scanner_.isNext("and") || scanner_.isNext("or") || scanner_.isNext("->")))
      throwAmbiguityError("F p and q", "F(p and q)", "(F p) and q");
    return operand;
  }

  logic::FormulaId parsePrimary() {
    if (scanner_.accept("(")) {
      logic::FormulaId inner = parseImplication();
      if (scanner_.peekWord() == "U") {
        scanner_.take(1);
        inner = formulas_.make(logic::Op::Until, {inner, parseImplication()});
      }
      if (!scanner_.accept(")")) scanner_.failExpecting("an operator or ')'");
      return inner;
    }
    const std::string_view name = readIsplName(scanner_, "a formula");
    for (const auto& [word, op] : kEpistemicKeywords) {
      if (name == word && scanner_.accept("(")) return parseEpistemic(op);
    }
    if (scanner_.accept(".")) return parseColorAtom(name);
    if (model_.names.atoms.find(name)) return formulas_.makeAtom(name);
    if (const std::string word = text::toLowerCase(name); word == "true" || word == "false")
      return word == "true" ? logic::kTrue : logic::kFalse;
    scanner_.fail(text::formatUnknownName("atom", name, model_.names.atoms), name);
  }

  logic::FormulaId parseEpistemic(logic::Op op) {
    const bool takesSingleAgent = op == logic::Op::Knows || op == logic::Op::Deontic;
    const logic::Coalition coalition =
        takesSingleAgent
            ? formulas_.internCoalition(
                  {formulas_.internAgent(getAgentName(readIsplName(scanner_, "an agent")))})
            : readGroup();
    scanner_.expect(",");
    const logic::FormulaId operand = parseImplication();
    if (!scanner_.accept(")")) scanner_.failExpecting("an operator or ')'");
    return formulas_.make(op, {operand}, coalition);
  }

  logic::FormulaId parseColorAtom(std::string_view agent) {
    for (const std::string_view color : {"RedStates", "GreenStates"}) {
      if (scanner_.accept(color))
        return formulas_.makeAtom(std::format("{}.{}", getAgentName(agent), color));
    }
    scanner_.fail("a formula cannot read variables; name this condition under Evaluation", agent);
  }

  [[nodiscard]] std::string_view getAgentName(std::string_view name) const {
    return model_.names.agents[resolveIsplAgent(name, model_, scanner_)];
  }

  logic::Coalition readGroup() {
    const std::string_view name = readIsplName(scanner_, "a group");
    const std::optional<logic::AgentId> group = groups_.find(name);
    if (!group) scanner_.fail(text::formatUnknownName("group", name, groups_), name);
    const std::vector<logic::AgentId>& members = model_.groups[base::toIndex(*group)];
    // An agent may have the same name as the group.
    if (model_.getMembers(name) == members)
      return formulas_.internCoalition({formulas_.internAgent(name)});
    std::vector<logic::AgentId> agents;
    agents.reserve(members.size());
    for (const logic::AgentId member : members)
      agents.push_back(formulas_.internAgent(model_.names.agents[member]));
    return formulas_.internCoalition(std::move(agents));
  }

  [[nodiscard]] bool isAtName() const {
    const std::string_view word = scanner_.peekWord();
    return model_.names.atoms.find(word) ||
           scanner_.getRemainingText().substr(word.size()).starts_with('.');
  }

  [[nodiscard]] bool isAtLtlUntil() const {
    return dialect_ != Dialect::Branching && scanner_.peekWord() == "U";
  }

  void rejectQuantifierInLtl() const {
    if (dialect_ == Dialect::Ltl)
      scanner_.fail("LTL has no quantifiers; start with CTL* instead", scanner_.getRemainingText());
  }

  [[noreturn]] void throwAmbiguityError(std::string_view written, std::string_view mcmasReading,
                                        std::string_view conventionalReading) const {
    scanner_.fail(
        std::format(
            "add parentheses: here MCMAS reads {} as {}, but the conventional reading is {}; write "
            "the one that you mean",
            written, mcmasReading, conventionalReading),
        scanner_.getRemainingText());
  }

  text::Scanner& scanner_;
  const IsplModel& model_;
  const base::NameTable<logic::AgentId>& groups_;
  logic::FormulaManager formulas_;
  Dialect dialect_ = Dialect::Branching;
};

}  // namespace

std::string readIsplFormula(text::Scanner& scanner, const IsplModel& model,
                            const base::NameTable<logic::AgentId>& groups) {
  return IsplFormulaParser(scanner, model, groups).translateFormula();
}

}  // namespace tactus::detail::models
