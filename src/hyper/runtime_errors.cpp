#include "hyper/runtime_errors.hpp"

#include <algorithm>
#include <format>

#include "hyper/interpreter.hpp"

namespace tactus::detail::hyper {

std::optional<HyperFormula> buildErrorFreedomFormula(Program& program) {
  if (std::ranges::all_of(program.code,
                          [](const Instruction& each) { return each.errors.empty(); }))
    return std::nullopt;
  const VariableId ghost = program.addVariable("(error)", 1);
  program.variables[ghost].isHidden = true;
  for (Instruction& instruction : program.code) {
    aig::Literal hasError = aig::Literal::False;
    for (const RuntimeError& error : instruction.errors)
      hasError = program.graph.makeOr(hasError, error.condition);
    if (!instruction.errors.empty()) program.addAssignments(instruction, ghost, {}, {hasError});
  }
  HyperFormula formula;
  logic::FormulaManager& formulas = formula.formulas;
  formula.signals.add({formula.copies.add({"p", {}, {}}), program.variables[ghost].firstBit});
  formula.body = formulas.make(logic::Op::Always,
                               {formulas.make(logic::Op::Not, {formulas.makeAtom("error")})});
  return formula;
}

text::InputError describeRuntimeError(const Program& program, const HyperPlay::Run& run,
                                      base::Budget& budget) {
  ConeCache cones(program, budget);
  Interpreter interpreter(cones, Copy::Mode::Plain);
  for (const HyperPlay::Step& step : run.steps) {
    const Instruction& instruction = program.code[interpreter.getPc()];
    const auto getChoice = [&](BitId bit) -> bool {
      return step
          .value[bit == kBranchBit ? 0
                                   : base::toIndex(bit) - base::toIndex(instruction.firstInput)];
    };
    for (const RuntimeError& error : instruction.errors) {
      if (!interpreter.evaluateWord({&error.condition, 1}, getChoice)[0]) continue;
      return {error.index.empty()
                  ? "the divisor can be 0"
                  : std::format("this index can be {}, which is out of range, since {}",
                                formatIndex(interpreter.evaluateWord(error.index, getChoice)),
                                error.range),
              program.text, error.sourceSpan};
    }
    interpreter.executeStep(getChoice);
  }
  return text::InputError(
      "an index can be out of range, or a divisor 0, but the run to that was cut off");
}

}  // namespace tactus::detail::hyper
