#include "api/tlsf_problem.hpp"

#include <utility>

#include "text/input_error.hpp"
#include "tlsf/reader.hpp"

namespace tactus::detail::api {

synth::Problem readTlsfProblem(const SynthRequest& request, logic::FormulaManager& formulas,
                               base::Budget& budget) {
  if (request.inputs || request.outputs)
    throw text::InputError("a TLSF file declares its signals; do not list inputs or outputs");
  tlsf::Specification specification =
      tlsf::readSpecification(request.formula, request.parameters, formulas, budget);
  if (request.isMoore && !specification.isMoore)
    throw text::InputError("the TLSF file has Mealy semantics; write 'SEMANTICS: Moore' in it");
  if (request.isFinite && !specification.isFinite)
    throw text::InputError(
        "the TLSF file is about infinite traces; add ',Finite' to its SEMANTICS");
  synth::Problem problem{buildFormula(specification.statements, specification.isStrict, formulas)};
  for (const std::string& name : specification.inputs)
    problem.interface.inputs.push_back(formulas.makeAtom(name));
  for (const std::string& name : specification.outputs)
    problem.interface.outputs.push_back(formulas.makeAtom(name));
  problem.interface.isMoore = specification.isMoore;
  problem.interface.isFinite = specification.isFinite;
  std::vector<tlsf::Statement> assumptions;
  std::vector<tlsf::Statement> guarantees;
  for (tlsf::Statement& statement : specification.statements) {
    if (isGuarantee(statement.section))
      problem.guarantees.push_back({std::exchange(statement.text, {}), statement.line});
    (isGuarantee(statement.section) ? guarantees : assumptions).push_back(std::move(statement));
  }
  problem.buildFormula = [&formulas, assumptions = std::move(assumptions),
                          guarantees = std::move(guarantees),
                          isStrict = specification.isStrict](std::span<const std::size_t> kept) {
    std::vector<tlsf::Statement> statements = assumptions;
    for (const std::size_t index : kept) statements.push_back(guarantees[index]);
    return buildFormula(statements, isStrict, formulas);
  };
  return problem;
}

}  // namespace tactus::detail::api
