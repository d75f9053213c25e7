#include "models/smv/specifications.hpp"

#include <charconv>
#include <format>
#include <string>

#include "logic/lexer.hpp"
#include "models/smv/instantiation.hpp"
#include "models/smv/tokenizer.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::models::smv {
namespace {

std::string formatQuoted(std::string name) {
  std::erase(name, '"');
  return '"' + name + '"';
}

class SpecificationTranslator {
 public:
  SpecificationTranslator(SmvModel& model, ExpressionCompiler& compiler)
      : model_(model), compiler_(compiler) {}

  void translateStatement(const Statement& statement, InstanceId instance) {
    kind_ = statement.kind;
    instance_ = instance;
    const std::vector<Expression>& expressions = statement.expressions;
    if (kind_ == Kind::Justice) {
      model_.fairness.push_back(internAtom(expressions[0]).quotedName);
    } else if (kind_ == Kind::Compassion) {
      const std::string premise = internAtom(expressions[0]).quotedName;
      model_.fairness.push_back(
          std::format("G F {} -> G F {}", premise, internAtom(expressions[1]).quotedName));
    } else if (kind_ == Kind::PslSpecification) {
      model_.formulas.push_back(
          {.text = formatQuoted(text::abbreviateText(formatTokens(statement.text))),
           .refusal = "PSL is not supported; write it as an LTLSPEC"});
    } else if (kind_ == Kind::Computation) {
      model_.notes.push_back(std::format("COMPUTE is not supported, so '{}' is skipped",
                                         text::abbreviateText(formatTokens(statement.text))));
    } else if (kind_ >= Kind::CtlSpecification) {
      try {
        addSpecification(statement);
      } catch (const text::InputError& error) {
        if (!model_.formulaError) model_.formulaError = error;
        compiler_.takeFailures();
      }
    }
  }

 private:
  using Kind = Statement::Kind;
  struct Atom {
    std::string quotedName;
    bool isDelayed;  // it is true after a transition that satisfies the expression
  };

  [[nodiscard]] std::string appendInstanceName(std::string text) const {
    if (instance_ != kMainInstance)
      text.append(" IN ").append(model_.table.instances[instance_].name);
    return text;
  }

  void addSpecification(const Statement& statement) {
    const Expression& formula = statement.expressions[0];
    if (statement.expressions.size() > 1) {
      const Expression& context = statement.expressions[1];
      const auto* instance = std::get_if<InstanceId>(
          model_.table.findEntity(compiler_.resolveName(context, instance_)));
      if (instance == nullptr) compiler_.fail("IN needs a module instance", context.text);
      instance_ = *instance;
    }
    if (kind_ == Kind::InvariantSpecification) {
      const Atom atom = internAtom(formula);
      model_.formulas.push_back({.text = (atom.isDelayed ? "A G A X " : "A G ") + atom.quotedName,
                                 .ignoresFairness = true});
    } else {
      model_.formulas.push_back({translate(formula)});
    }
    if (!statement.name.empty())
      model_.formulas.back().name = appendInstanceName(formatTokens(statement.name));
  }

  Atom internAtom(const Expression& expression) {
    std::string name = appendInstanceName(formatTokens(expression.text));
    const aig::Literal literal = compiler_.compileCondition(expression, {instance_});
    std::vector<Failure> failures = compiler_.takeFailures();
    if (model_.table.findElementName(name)) name = "(" + name + ")";
    const bool isDelayed = compiler_.dependsOnTransition(literal);
    if (isDelayed && kind_ == Kind::CtlSpecification)
      compiler_.fail("a CTL formula cannot use an input or next; use LTLSPEC", expression.text);
    if (isDelayed) name = "previously " + name;
    if (!model_.names.atoms.find(name)) {
      model_.names.atoms.intern(name);
      model_.atomFailures.add(std::move(failures));
      model_.atoms.add(isDelayed ? addRecorder(name, literal) : literal);
    }
    return {formatQuoted(name), isDelayed};
  }

  // Returns the current value of a new variable whose next value is `literal`.
  aig::Literal addRecorder(const std::string& name, aig::Literal literal) {
    const VariableId variable =
        addBooleanVariable({.name = name, .owner = {}, .isAuxiliary = true}, VariableRole::State,
                           model_.table, model_.variables);
    const aig::Literal current = compiler_.getVariable(variable, TimeFrame::Current).getCondition();
    const aig::Literal next = compiler_.getVariable(variable, TimeFrame::Next).getCondition();
    model_.initialConstraints.push_back({~current, variable});
    model_.transitionConstraints.push_back({~model_.netlist.graph.makeXor(next, literal),
                                            variable,
                                            {{aig::Literal::True, Value(makeBoolean(literal))}}});
    return current;
  }

  [[nodiscard]] std::string formatBounds(const Expression& temporal) const {
    const auto parseStep = [&](std::string_view token) {
      std::uint32_t step = 0;
      const auto [end, error] = std::from_chars(token.data(), token.data() + token.size(), step);
      if (error != std::errc() || end != token.data() + token.size() || step > logic::kMaxStepBound)
        compiler_.fail(std::format("expected a number of steps up to {}", logic::kMaxStepBound),
                       token);
      return step;
    };
    const std::pair bounds{parseStep(temporal.firstStep), parseStep(temporal.lastStep)};
    if (bounds.first > bounds.second)
      compiler_.fail("this range of steps is empty", temporal.firstStep);
    return std::format("[{}:{}]", bounds.first, bounds.second);
  }

  std::string translateTemporal(const Expression& formula) {
    const std::string_view token = formula.token;
    const bool isQuantified = token[0] == 'A' || token[0] == 'E';
    if (isQuantified != (kind_ == Kind::CtlSpecification)) {
      compiler_.fail(
          std::format("{} is an operator of {}", token,
                      isQuantified ? "CTL, which needs SPEC" : "LTL, which needs LTLSPEC"),
          token);
    }
    const std::string bounds = formula.firstStep.empty() ? "" : formatBounds(formula);
    const std::string_view quantifier = token.substr(0, isQuantified ? 1 : 0);
    const std::string left = translate(formula.operands[0]);
    if (formula.operands.size() == 1)
      return std::format("({} {}{} ({}))", quantifier, token.back(), bounds, left);
    // The left operand of BU holds from now on, as in NuSMV's source, though not in its manual.
    std::string_view op = isQuantified ? "U" : token;
    if (token == "V") op = "R";
    return std::format("({} ({} {}{} {}))", quantifier, left, op, bounds,
                       translate(formula.operands[1]));
  }

  std::string translate(const Expression& formula) {
    using enum Expression::Kind;
    if (formula.kind == Boolean) return formula.token == "TRUE" ? "true" : "false";
    const std::string_view token = formula.token;
    if (formula.kind == Temporal) return translateTemporal(formula);
    if (!formula.hasTemporalOperator ||
        (formula.kind != Not && formula.kind != Connective && token != "=" && token != "!=")) {
      const Atom atom = internAtom(formula);
      return atom.isDelayed ? std::format("(X {})", atom.quotedName) : atom.quotedName;
    }
    if (formula.kind == Not) return std::format("(~{})", translate(formula.operands[0]));
    std::string_view connective = token == "!=" ? "xor" : token;
    if (token == "=" || token == "xnor") connective = "<->";
    std::string text;
    for (const Expression& operand : formula.operands)
      text += (text.empty() ? "(" : std::format(" {} ", connective)) + translate(operand);
    return text + ")";
  }

  SmvModel& model_;
  ExpressionCompiler& compiler_;
  // Of the current statement.
  Kind kind_ = Kind::Justice;
  InstanceId instance_ = kMainInstance;
};

}  // namespace

void compileSpecifications(SmvModel& model, ExpressionCompiler& compiler) {
  SpecificationTranslator translator(model, compiler);
  for (const InstanceId instance : model.table.instances.getIds()) {
    for (const Module* module : model.table.instances[instance].modules) {
      for (const Statement& statement : module->statements)
        translator.translateStatement(statement, instance);
    }
  }
}

}  // namespace tactus::detail::models::smv
