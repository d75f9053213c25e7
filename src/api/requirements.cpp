#include "api/requirements.hpp"

#include <format>
#include <memory>

#include "english/requirement_file.hpp"

#include "logic/lowering/comparisons.hpp"
#include "logic/parser.hpp"
#include "logic/printer.hpp"
#include "sat/conjunction.hpp"
#include "sat/evidence/unsat_core.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::api {
namespace {

logic::ParsedFormula readLtl(const Specification& specification, logic::FormulaManager& formulas,
                             base::Budget& budget) {
  const std::string& text = specification.text;
  try {
    return logic::parseFormula(text, formulas, budget,
                               {.logic = logic::Logic::Linear,
                                .syntax = specification.syntax,
                                .isFinite = specification.isFinite,
                                .parameters = specification.parameters,
                                .acceptsTimeUnits = true});
  } catch (text::InputError& error) {
    if (!english::isEnglish(text, budget)) throw;
    error.appendHint("if this is English, select that language");
    throw std::move(error).withField("english");
  }
}

}  // namespace

std::vector<logic::Requirement> readRequirements(const Specification& specification,
                                                 logic::FormulaManager& formulas,
                                                 base::Budget& budget,
                                                 logic::AmbiguousWords* ambiguousWords) {
  if (specification.language == Specification::Language::English)
    return english::parseRequirements(specification.text, formulas, budget);
  logic::ParsedFormula parsed = readLtl(specification, formulas, budget);
  if (ambiguousWords != nullptr) *ambiguousWords = std::move(parsed.ambiguousWords);
  std::vector<logic::Requirement> conjuncts;
  for (const logic::FormulaId f : sat::collectTopConjuncts(formulas, parsed.formula, false)) {
    const std::string origin = parsed.describeOrigin(f);
    conjuncts.push_back({.name = std::format("conjunct {}{}{}", conjuncts.size() + 1,
                                             origin.empty() ? "" : " from ", origin),
                         .text = "",
                         .formula = f});
  }
  return conjuncts;
}

logic::FormulaId conjoinRequirements(logic::FormulaManager& formulas,
                                     const std::vector<logic::Requirement>& requirements) {
  std::vector<logic::FormulaId> conjuncts;
  conjuncts.reserve(requirements.size());
  for (const logic::Requirement& requirement : requirements)
    conjuncts.push_back(requirement.formula);
  return conjuncts.size() == 1 ? conjuncts[0] : formulas.make(logic::Op::And, conjuncts);
}

std::vector<NamedRequirement> describeRequirements(
    const logic::FormulaManager& formulas, const std::vector<logic::Requirement>& requirements) {
  std::vector<NamedRequirement> named;
  std::size_t remainingBytes = logic::kMaxFormulaBytes;
  for (const logic::Requirement& requirement : requirements) {
    std::string ltl =
        logic::printFormula(formulas, requirement.formula, {.maxLength = remainingBytes});
    if (ltl.size() > remainingBytes) {
      throw text::InputError(
          std::format("the LTL is longer than {} MiB", logic::kMaxFormulaBytes >> 20U),
          text::SourceLocation{requirement.line, 0});
    }
    remainingBytes -= ltl.size();
    named.push_back({requirement.name, requirement.line, requirement.text, std::move(ltl)});
  }
  return named;
}

logic::IsSatisfiable makeSatOracle(logic::FormulaManager& formulas, base::Budget& budget) {
  const auto theory = std::make_shared<logic::ComparisonTheory>(formulas, budget);
  return [&formulas, &budget, theory](std::span<const logic::FormulaId> conjuncts) {
    while (true) {
      std::vector query(conjuncts.begin(), conjuncts.end());
      if (const logic::FormulaId invariant = theory->buildInvariant(); invariant != logic::kTrue)
        query.push_back(invariant);
      if (theory->isExact()) return sat::isConjunctionSatisfiable(formulas, query, budget);
      const std::optional<logic::Trace> trace = sat::findSatisfyingTrace(formulas, query, budget);
      if (!trace) return false;
      std::vector<std::vector<logic::AtomId>> steps;
      steps.reserve(trace->segments.size());
      for (const logic::Trace::Segment& segment : trace->segments) steps.push_back(segment.atoms);
      if (!theory->refine(steps)) return true;
    }
  };
}

}  // namespace tactus::detail::api
