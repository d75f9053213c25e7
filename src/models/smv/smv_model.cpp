#include "models/smv/smv_model.hpp"

#include <format>

#include "models/smv/circuit_builder.hpp"
#include "models/smv/expression_parser.hpp"
#include "models/smv/instantiation.hpp"
#include "models/smv/module_parser.hpp"
#include "models/smv/specifications.hpp"
#include "models/smv/statement_compiler.hpp"
#include "models/smv/system_builder.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models::smv {
namespace {

// A condition that is not part of the model's text.
struct ExternalCondition {
  ExternalCondition(const SmvModel& model, std::string_view text, base::Budget& budget) {
    const std::optional<std::string> element = model.table.findElementName(text);
    if (element && model.table.findEntity(std::string(text)) != nullptr) {
      throw text::InputError(
          std::format(R"x({0} and {1} are the same atom in a formula; write "{0}" or "({1})")x",
                      *element, text));
    }
    if (element) text = *element;
    Tokenizer tokens(text);
    const Expression expression = ExpressionParser(tokens, budget).parseExpression();
    if (!tokens.peek().empty()) tokens.getScanner().failExpecting("the end of the condition");
    ExpressionCompiler compiler(model.table, model.variables, text, netlist, budget);
    literal = compiler.compileCondition(expression, {kMainInstance});
    failures = compiler.takeFailures();
    if (compiler.dependsOnTransition(literal)) {
      throw text::InputError(
          std::format("'{}' depends on an input or on next, which only an LTLSPEC or INVARSPEC in "
                      "the model can",
                      text::abbreviateText(text)));
    }
  }

  Netlist netlist;
  aig::Literal literal = aig::Literal::False;
  std::vector<Failure> failures;
};

}  // namespace

SmvModel::SmvModel(std::string source, base::Budget& budget) {
  text = std::move(source);
  formulaSectionName = "SPEC, LTLSPEC or INVARSPEC";
  initialSectionName = "the initial constraints";
  modules = parseModules(text, budget);
  initialSpan = modules[0].name;
  ExpressionCompiler compiler(table, variables, text, netlist, budget);
  instantiateModules(modules, table, variables, compiler, budget);
  compileConstraints(*this, compiler);
  compileSpecifications(*this, compiler);
  linkedVariables = std::move(compiler.getOperators().links);
}

TransitionSystem SmvModel::buildTransitionSystem(bdd::Manager& manager) const {
  return buildSystem(*this, manager);
}

std::string SmvModel::validateAtom(std::string_view name) const {
  try {
    validateStateCondition(name);
    return "";
  } catch (const text::InputError& error) {
    const bool isDeclared = table.findEntity(std::string(name)) != nullptr;
    return std::string(error.what())
        .append(
            isDeclared
                ? R"(; any other condition goes in double quotes, as in "x < 3" or "cell.ready")"
                : "");
  }
}

void SmvModel::validateStateCondition(std::string_view condition) const {
  if (names.atoms.find(condition)) return;
  base::Budget budget;
  try {
    const ExternalCondition compiled(*this, condition, budget);
  } catch (const text::InputError& error) {
    throw text::InputError(error.what());  // its location is not in the caller's text
  }
}

bdd::Bdd SmvModel::compileCondition(std::string_view condition, const TransitionSystem& system,
                                    std::vector<ErrorCondition>& errors) const {
  const auto compile = [&](const Netlist& source, aig::Literal literal,
                           std::span<const Failure> ownFailures) {
    for (const Failure& failure : ownFailures) {
      errors.push_back(makeErrorCondition(
          failure, source.buildBdds({&failure.condition, 1}, system.encoding)[0], system));
    }
    return source.buildBdds({&literal, 1}, system.encoding)[0];
  };
  if (const std::optional<logic::AtomId> atom = names.atoms.find(condition))
    return compile(netlist, atoms[*atom], atomFailures[*atom]);
  const ExternalCondition compiled(*this, condition, system.encoding.getManager().getBudget());
  return compile(compiled.netlist, compiled.literal, compiled.failures);
}

std::unique_ptr<ModelCircuit> SmvModel::buildCircuit(std::span<const std::string_view> conditions,
                                                     std::uint64_t /*stepLimit*/,
                                                     base::Budget& budget) const {
  // A circuit cannot tell that no next state satisfies the constraints.
  if (stuttersAtDeadlocks && !isTotal) return nullptr;
  auto circuit = std::make_unique<ModelCircuit>();
  CircuitBuilder builder(*this, *circuit, budget);
  const std::vector<aig::Literal> atomLiterals =
      builder.importLiterals(netlist, std::vector(atoms.begin(), atoms.end()));
  std::vector<ModelFailure> checkedFailures;
  for (const std::string_view condition : conditions) {
    if (const std::optional<logic::AtomId> atom = names.atoms.find(condition)) {
      circuit->conditions.push_back(atomLiterals[base::toIndex(*atom)]);
      for (const Failure& failure : atomFailures[*atom])
        checkedFailures.push_back({failure, false});
      continue;
    }
    const ExternalCondition compiled(*this, condition, budget);
    base::append(circuit->conditions,
                 builder.importLiterals(compiled.netlist, {&compiled.literal, 1}));
    for (const Failure& failure : compiled.failures)
      builder.addFailures(compiled.netlist, {{{failure, false}}});
  }
  builder.addFailures(netlist, checkedFailures);
  return circuit;
}

}  // namespace tactus::detail::models::smv
