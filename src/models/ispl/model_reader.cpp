// Parses the sections of an ISPL file, following the manual of MCMAS 1.3.0.
#include <algorithm>
#include <format>
#include <set>
#include <utility>

#include "models/ispl/expression_parser.hpp"
#include "models/ispl/formula_parser.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models {
namespace {

class IsplReader {
 public:
  IsplReader(IsplModel& model, base::Budget& budget)
      : model_(model), budget_(budget), scanner_(model.text, text::Scanner::CommentStyle::Dashes) {}

  void readModel() {
    model_.names.hasRedStates = true;
    if (scanner_.accept("Semantics")) readSemantics();
    do {
      readAgent();
    } while (scanner_.isNext("Agent"));
    for (const logic::AgentId agent : model_.agents.getIds()) resolveAgent(agent);
    readSection("Evaluation", [&] { readAtom(); });
    scanner_.expect("InitStates");
    model_.initial = readCondition();
    model_.initialSpan = model_.initial.text;
    expectEnd("InitStates");
    readSection("Groups", [&] { readGroup(); });
    readSection("Fairness", [&] { readFairness(); });
    try {
      readSection("Formulae", [&] { model_.formulas.push_back({readFormula()}); });
    } catch (const text::InputError& error) {
      model_.formulaError = error;
      return;
    }
    if (!scanner_.isAtEnd())
      scanner_.failExpecting("Groups, Fairness and Formulae in that order, and then the end");
  }

 private:
  void readSemantics() {
    scanner_.expect("=");
    model_.isSingleAssignment = scanner_.accept("SingleAssignment") || scanner_.accept("SA");
    if (!model_.isSingleAssignment && !scanner_.accept("MultiAssignment") && !scanner_.accept("MA"))
      scanner_.failExpecting("MultiAssignment or SingleAssignment");
    scanner_.expect(";");
  }

  void readAgent() {
    scanner_.expect("Agent");
    const std::string_view name = readIsplName(scanner_, "the agent's name");
    agent_ = declareName(model_.names.agents, name, name);
    model_.agents.add({.nameSpan = name, .protocolSpan = name});
    IsplAgent& agent = model_.agents[agent_];
    const bool isEnvironment =
        base::toIndex(agent_) == 0 && text::toLowerCase(name) == "environment";
    if (isEnvironment) environment_ = name;
    if (name == "Environment" && !isEnvironment)
      scanner_.fail("the Environment must be the first agent", name);
    if (!isEnvironment && scanner_.isNext("Obsvars"))
      scanner_.fail("only the agent called Environment has Obsvars", scanner_.getRemainingText());
    readSection("Obsvars", [&] { obsvars_.push_back(readVariable()); });
    if (scanner_.accept("Lobsvars")) readLobsvars(agent);
    readSection("Vars", [&] { readVariable(); });
    readSection("RedStates", [&] {
      if (!agent.redCondition.text.empty())
        scanner_.fail("RedStates has one condition; join them with 'or'",
                      scanner_.getRemainingText());
      agent.redCondition = readIsplExpression(scanner_);
      expectSemicolon();
    });
    readActions(agent);
    if (scanner_.isNext("Protocol")) agent.protocolSpan = scanner_.getRemainingText();
    readSection("Protocol", [&] { readProtocolLine(agent); });
    readSection("Evolution", [&] { readEvolutionLine(agent); });
    expectEnd("Agent");
    base::append(agent.observableVariables, agent.variables);
    base::append(agent.observableVariables, obsvars_);
    base::makeSet(agent.observableVariables);
  }

  void readLobsvars(IsplAgent& agent) {
    scanner_.expect("=");
    for (const std::string_view name : readNames("a variable of the Environment")) {
      const std::string fullName = std::format("{}.{}", environment_, name);
      const auto variable = model_.variableNames.find(fullName);
      if (!variable || model_.variables[*variable].isAction)
        scanner_.fail(text::formatUnknownName("variable", fullName, model_.variableNames), name);
      agent.observableVariables.push_back(*variable);
    }
    scanner_.expect(";");
  }

  VariableId readVariable() {
    const std::string_view name = readIsplName(scanner_, "a variable, or the end of the section");
    if (name == "Action" || name == "true" || name == "false")
      scanner_.fail(std::format("'{}' cannot be the name of a variable", name), name);
    scanner_.expect(":");
    Variable variable{.name = {}, .owner = agent_};
    if (scanner_.accept("boolean")) {
      variable.type = VariableType::Boolean;
      variable.domainSize = 2;
    } else if (scanner_.isNext("{")) {
      readSymbols(variable);
      if (variable.symbols.empty()) scanner_.fail("this enumeration has no value", name);
    } else {
      readRange(variable);
    }
    scanner_.expect(";");
    return model_.agents[agent_].variables.emplace_back(
        addVariable(std::move(variable), name, name));
  }

  void readRange(Variable& variable) {
    const std::string_view start = scanner_.getRemainingText();
    if (start.empty() || !std::string_view("-0123456789").contains(start[0]))
      scanner_.failExpecting("a type, such as boolean, 0 .. 9 or {red, green}");
    variable.type = VariableType::Integer;
    variable.minValue = readIsplInteger(scanner_);
    scanner_.expect("..");
    const std::int64_t maxValue = readIsplInteger(scanner_);
    if (maxValue < variable.minValue)
      scanner_.fail(std::format("the range {} .. {} is empty", variable.minValue, maxValue), start);
    variable.domainSize = static_cast<std::uint64_t>(maxValue - variable.minValue) + 1;
  }

  void readSymbols(Variable& variable) {
    std::set<std::string_view> declaredSymbols;
    for (const std::string_view symbol : readNames("a name")) {
      if (declaredSymbols.insert(symbol).second) variable.symbols.emplace_back(symbol);
    }
    variable.domainSize = std::max<std::size_t>(variable.symbols.size(), 1);
  }

  void readActions(IsplAgent& agent) {
    Variable action{.name = {}, .owner = agent_, .isAction = true};
    if (scanner_.accept("Actions")) {
      scanner_.expect("=");
      readSymbols(action);
      scanner_.expect(";");
    }
    agent.action = addVariable(std::move(action), "Action", agent.nameSpan);
  }

  VariableId addVariable(Variable variable, std::string_view name, std::string_view sourceSpan) {
    variable.name = std::format("{}.{}", model_.names.agents[agent_], name);
    declareName(model_.variableNames, variable.name, sourceSpan);
    bitCount_ += std::max<std::size_t>(variable.getBitWidth(), 1);
    if (bitCount_ > kMaxModelBits)
      scanner_.fail(std::format("the variables and actions need more than {} bits", kMaxModelBits),
                    sourceSpan);
    return model_.variables.add(std::move(variable));
  }

  void readProtocolLine(IsplAgent& agent) {
    if (!agent.otherActions.empty())
      scanner_.fail("'Other' must be the last line of a protocol", scanner_.getRemainingText());
    const bool isOther = acceptTokenPair("Other", ":");
    if (!isOther) {
      agent.protocol.push_back({readIsplExpression(scanner_), {}});
      if (!scanner_.accept(":")) scanner_.failExpecting("an operator or ':'");
    }
    std::vector<std::uint64_t>& actions =
        isOther ? agent.otherActions : agent.protocol.back().actions;
    const std::string_view start = scanner_.getRemainingText();
    for (const std::string_view action : readNames("an action"))
      actions.push_back(IsplScope(model_, scanner_).getSymbolIndex(action, agent.action));
    if (actions.empty()) scanner_.fail("this line allows no action", start);
    scanner_.expect(";");
  }

  void readEvolutionLine(IsplAgent& agent) {
    IsplAgent::EvolutionLine& line = agent.evolution.emplace_back();
    for (std::vector worklist{readIsplExpression(scanner_)}; !worklist.empty();) {
      IsplExpression part = std::move(worklist.back());
      worklist.pop_back();
      if (part.kind == IsplExpression::Kind::And) {
        std::move(part.operands.rbegin(), part.operands.rend(), std::back_inserter(worklist));
      } else {
        line.assignments.push_back(std::move(part));
      }
    }
    if (model_.isSingleAssignment && line.assignments.size() > 1)
      scanner_.fail("with SingleAssignment, a line has one assignment", line.assignments[1].text);
    if (!scanner_.accept("if")) scanner_.failExpecting("an operator or 'if'");
    line.condition = readIsplExpression(scanner_);
    expectSemicolon();
  }

  void resolveAgent(logic::AgentId id) {
    IsplAgent& agent = model_.agents[id];
    const IsplScope localScope(model_, scanner_, id);
    localScope.resolveCondition(agent.redCondition);
    for (IsplAgent::ProtocolLine& line : agent.protocol)
      localScope.resolveCondition(line.condition);
    for (IsplAgent::EvolutionLine& line : agent.evolution) {
      budget_.poll();
      base::HashSet<VariableId> assigned;
      for (IsplExpression& assignment : line.assignments) {
        localScope.resolveAssignment(assignment);
        if (!assigned.insert(assignment.operands[0].variable).second)
          scanner_.fail(std::format("this line assigns to {} twice",
                                    model_.variables[assignment.operands[0].variable].name),
                        assignment.text);
      }
      IsplScope(model_, scanner_, id, true).resolveCondition(line.condition);
    }
  }

  void readAtom() {
    const std::string_view name = readIsplName(scanner_, "an atom, or the end of the section");
    declareName(model_.names.atoms, name, name);
    scanner_.expect("if");
    model_.atoms.add(readCondition());
  }

  IsplExpression readCondition() {
    IsplExpression condition = readIsplExpression(scanner_);
    expectSemicolon();
    IsplScope(model_, scanner_).resolveCondition(condition);
    return condition;
  }

  void readGroup() {
    const std::string_view name = readIsplName(scanner_, "a group, or the end of the section");
    declareName(groups_, name, name);
    scanner_.expect("=");
    std::vector<logic::AgentId>& members = model_.groups.emplace_back();
    for (const std::string_view member : readNames("an agent"))
      members.push_back(resolveIsplAgent(member, model_, scanner_));
    if (members.empty()) scanner_.fail("this group has no member", name);
    base::makeSet(members);
    scanner_.expect(";");
    model_.names.agents.intern(model_.names.agents.find(name) ? std::format("group {}", name)
                                                              : name);
  }

  void readFairness() {
    if (scanner_.peekWord() == "LTL")
      scanner_.fail("a fairness constraint must be a state formula, not LTL",
                    scanner_.getRemainingText());
    model_.fairness.push_back(readFormula());
  }

  std::string readFormula() {
    std::string formula = readIsplFormula(scanner_, model_, groups_);
    expectSemicolon();
    return formula;
  }

  std::vector<std::string_view> readNames(std::string_view expected) {
    std::vector<std::string_view> names;
    scanner_.expect("{");
    while (!scanner_.accept("}")) {
      budget_.poll();
      if (!names.empty() && !scanner_.accept(",")) scanner_.failExpecting("',' or '}'");
      names.push_back(readIsplName(scanner_, expected));
    }
    return names;
  }

  template <class ReadLine>
  void readSection(std::string_view name, ReadLine readLine) {
    if (!scanner_.accept(name)) return;
    scanner_.accept(":");
    while (scanner_.peekWord() != "end" && !scanner_.isAtEnd()) {
      if (acceptTokenPair("end", name)) return;
      budget_.poll();
      readLine();
    }
    expectEnd(name);
  }

  // Keywords are case-insensitive where no identifier can occur.
  bool acceptTokenPair(std::string_view first, std::string_view second) {
    text::Scanner lookahead = scanner_;
    return lookahead.accept(first) && lookahead.isNext(second) && scanner_.accept(first) &&
           scanner_.accept(second);
  }

  void expectEnd(std::string_view section) {
    if (acceptTokenPair("end", section)) return;
    scanner_.accept("end");
    scanner_.failExpecting(std::format("'end {}'", section));
  }

  void expectSemicolon() {
    if (!scanner_.accept(";")) scanner_.failExpecting("an operator or ';'");
  }

  template <class Id>
  Id declareName(base::NameTable<Id>& names, std::string_view name,
                 std::string_view sourceSpan) const {
    if (names.find(name))
      scanner_.fail(std::format("'{}' is declared twice", text::abbreviateText(name)), sourceSpan);
    return names.intern(name);
  }

  IsplModel& model_;
  base::Budget& budget_;
  text::Scanner scanner_;
  logic::AgentId agent_ = {};
  std::string_view environment_ = "Environment";
  std::vector<VariableId> obsvars_;
  base::NameTable<logic::AgentId> groups_;
  std::size_t bitCount_ = 0;
};

}  // namespace

void readIspl(IsplModel& model, base::Budget& budget) {
  model.text.erase(0, model.text.size() - text::stripByteOrderMark(model.text).size());
  IsplReader(model, budget).readModel();
}

}  // namespace tactus::detail::models
