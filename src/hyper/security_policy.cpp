#include "hyper/security_policy.hpp"

#include <algorithm>
#include <cstddef>
#include <format>
#include <optional>
#include <string_view>
#include <utility>

#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::hyper {
namespace {

SecurityPolicy::VariableSet resolveVariables(const std::vector<std::string>& names,
                                             std::string_view role, const Program& program) {
  SecurityPolicy::VariableSet variables;
  for (const std::string& paddedName : names) {
    const std::string_view name = text::stripLeadingSpaces(paddedName);
    const std::optional<VariableId> variable = program.names.find(name);
    if (!variable)
      throw text::InputError(
          text::formatUnknownName(std::format("{} variable", role), name, program.names));
    variables.push_back(*variable);
  }
  base::makeSet(variables);
  return variables;
}

// A search of the control-flow graph, in which a constant condition has only one successor.
std::vector<Pc> findReachableCode(const Program& program) {
  std::vector<Pc> reachable;
  base::HashSet<Pc> visited;
  const auto visit = [&](Pc pc) {
    if (visited.insert(pc).second) reachable.push_back(pc);
  };
  visit(program.shift);
  for (std::size_t i = 0; i < reachable.size(); ++i) {
    const Instruction& instruction = program.code[reachable[i]];
    const bool isTest = instruction.kind == Instruction::Kind::Test;
    if (!isTest || instruction.value[0] != aig::Literal::False) visit(instruction.next);
    if (instruction.isBranch() && (!isTest || instruction.value[0] != aig::Literal::True))
      visit(instruction.otherwise);
  }
  base::makeSet(reachable);
  return reachable;
}

bool isSecretRead(const Instruction& instruction) {
  return instruction.kind == Instruction::Kind::Read && instruction.agent == ProgramAgent::High;
}

[[noreturn]] void rejectVariable(std::format_string<std::string> message, VariableId variable,
                                 const Program& program) {
  throw text::InputError(std::format(message, text::abbreviateText(program.names[variable])));
}

}  // namespace

SecurityPolicy::SecurityPolicy(const FlowProperty& property, const Program& program)
    : program_(program),
      kind_(property.kind),
      secretReads_(findReadVariables(program, ProgramAgent::High)),
      publicReads_(findReadVariables(program, ProgramAgent::Low)),
      namedHigh_(resolveVariables(property.high, "high", program)),
      namedLow_(resolveVariables(property.low, "low", program)),
      outputs_(resolveVariables(property.output, "output", program)),
      reachableCode_(findReachableCode(program)) {
  const std::optional<VariableId> defaultHigh = program.names.find("h");
  if (namedHigh_.empty() && defaultHigh && !base::setContains(namedLow_, *defaultHigh))
    namedHigh_ = {*defaultHigh};
  if (kind_ != FlowProperty::Kind::NonInterference && kind_ != FlowProperty::Kind::ConstantTime &&
      kind_ != FlowProperty::Kind::ObservationalDeterminism &&
      std::ranges::any_of(program.code, &Instruction::isDeclassification))
    throw text::InputError(
        "with DECLASSIFY, the property must be ni, od or ct, since an agent that plays for it "
        "could make the declassified values differ");
  if (kind_ == FlowProperty::Kind::ConstantTime) {
    ignoresOutputs_ = !std::exchange(outputs_, {}).empty();
  } else if (outputs_.empty()) {
    const std::optional<VariableId> defaultOutput = program.names.find("o");
    if (!defaultOutput)
      throw text::InputError(
          "the program has no variable o; name the output variables of the property")
          .withField("output");
    outputs_ = {*defaultOutput};
  }
}

bool SecurityPolicy::comparesInputs() const {
  return kind_ != FlowProperty::Kind::ObservationalDeterminism &&
         kind_ != FlowProperty::Kind::AsynchronousDeterminism;
}

SecurityPolicy::VariableSet SecurityPolicy::findFreeInputs() const {
  if (kind_ != FlowProperty::Kind::GeneralisedNonInterference || namedHigh_.empty()) return {};
  VariableSet inputs = secretReads_;
  std::erase_if(inputs, [&](VariableId variable) {
    const bool isLow = base::setContains(publicReads_, variable) ||
                       base::setContains(namedLow_, variable) ||
                       (namedLow_.empty() && program_.names[variable] == "l");
    return isLow || base::setContains(namedHigh_, variable) ||
           base::setContains(outputs_, variable);
  });
  return inputs;
}

std::vector<std::string> SecurityPolicy::listCaveats() const {
  std::vector<std::string> caveats;
  const auto getName = [&](VariableId variable) {
    return text::abbreviateText(program_.names[variable]);
  };
  if (ignoresOutputs_)
    caveats.emplace_back("ct observes branches and array indices, but no output; ni does");
  for (const VariableId input : findFreeInputs()) {
    caveats.push_back(std::format(
        "{} is read by READH but is not high, so it may leak; list it as high to protect it",
        getName(input)));
  }
  for (const VariableId low : namedLow_) {
    if (comparesInputs() && !base::setContains(publicReads_, low))
      caveats.push_back(std::format(
          "{} is listed as low, but only values that READL reads are public", getName(low)));
  }
  return caveats;
}

void SecurityPolicy::rejectUnreadSecrets() const {
  for (const VariableId high : namedHigh_) {
    if (base::setContains(publicReads_, high))
      rejectVariable(
          "the secret '{0}' is read by READL, which makes its value public; write {0} <- READH(0)",
          high, program_);
    if (!base::setContains(secretReads_, high))
      rejectVariable(
          "the secret '{0}' is never read by READH, so no two runs differ in it; write "
          "{0} <- READH(0), or name the high variables",
          high, program_);
  }
  base::HashSet<VariableId> readSecrets;
  for (const Pc pc : reachableCode_) {
    if (isSecretRead(program_.code[pc])) readSecrets.insert(program_.code[pc].variable);
  }
  for (const Instruction& instruction : program_.code) {
    if (isSecretRead(instruction) && !readSecrets.contains(instruction.variable))
      throw text::InputError(std::format(
          "the READH of '{}' on line {} is unreachable, so no two runs differ in that secret; move "
          "it before the endless loop, or out of the branch whose condition is constant",
          text::abbreviateText(program_.names[instruction.variable]), instruction.line));
  }
}

void SecurityPolicy::rejectUnwrittenVariables() const {
  base::HashSet<VariableId> written;
  for (const Pc pc : reachableCode_) {
    for (const Assignment& assignment : program_.code[pc].assignments)
      written.insert(program_.words[assignment.target].variable);
  }
  for (const Pc pc : reachableCode_) {
    for (const VariableId operand : program_.code[pc].operands) {
      if (!written.contains(operand))
        rejectVariable(
            "the variable '{0}' is used but never written by a reachable statement, so it is 0 in "
            "every run; write {0} <- READH(0), {0} <- READL(0) or {0} := FALSE",
            operand, program_);
    }
  }
  for (const VariableId output : outputs_) {
    if (!written.contains(output))
      rejectVariable(
          "the output '{0}' is never written by a reachable statement, so the observer sees only 0 "
          "(OUT shows nothing); write {0} := EXPRESSION, or name the output variables",
          output, program_);
  }
}

void SecurityPolicy::rejectVacuousProof() const {
  rejectUnreadSecrets();
  rejectUnwrittenVariables();
  for (const VariableId input : publicReads_) {
    if (comparesInputs() && !namedLow_.empty() && !base::setContains(namedLow_, input))
      rejectVariable(
          "'{0}' is read by READL but is not listed as low; list it, or if it is a secret write "
          "{0} <- READH(0)",
          input, program_);
  }
  if (secretReads_.empty())
    throw text::InputError(
        "the program has no secret that could leak; read one, as in h <- READH(0), or give a "
        "formula instead of a property");
}

}  // namespace tactus::detail::hyper
