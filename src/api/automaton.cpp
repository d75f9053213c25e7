#include "tactus/automaton.hpp"

#include <algorithm>
#include <format>
#include <utility>

#include "api/guarded.hpp"
#include "api/requirements.hpp"
#include "automata/public_automaton.hpp"
#include "logic/printer.hpp"
#include "render/automaton_formats.hpp"

namespace tactus {
namespace detail::api {
namespace {

constexpr std::size_t kMaxFormulaEchoLength = 2000;

Automaton translateSpecification(const AutomatonRequest& request, base::Budget& budget) {
  Specification specification = request.specification;
  specification.isFinite =
      specification.isFinite || request.acceptance == Automaton::Acceptance::Finite;
  if (specification.isFinite && request.acceptance == Automaton::Acceptance::Parity)
    throw text::InputError("an automaton on finite traces cannot have parity acceptance");
  if (specification.isFinite && request.format == AutomatonFormat::Spin)
    throw text::InputError("a never claim describes infinite traces; ask for HOA, DOT or SVG");
  logic::FormulaManager formulas;
  const logic::FormulaId formula =
      conjoinRequirements(formulas, readRequirements(specification, formulas, budget));
  if (formulas.hasTimeBounds())
    throw text::InputError("an automaton counts steps, and a bound has a unit of time; give steps");
  Automaton automaton;
  automaton.formula = logic::printFormula(formulas, formula, {.maxLength = kMaxFormulaEchoLength});
  automaton.acceptance =
      specification.isFinite ? Automaton::Acceptance::Finite : request.acceptance;
  automaton.atoms = automata::listAtomNames(formulas);
  automata::fillPublicAutomaton(formulas, formula, automaton, budget);
  return automaton;
}

std::string renderAutomaton(const Automaton& automaton, AutomatonFormat format,
                            base::Budget& budget) {
  switch (format) {
    case AutomatonFormat::None: return "";
    case AutomatonFormat::Hoa: return render::renderHoa(automaton);
    case AutomatonFormat::Spin: return render::renderNeverClaim(automaton);
    case AutomatonFormat::Dot: return render::renderDot(render::buildAutomatonGraph(automaton));
    case AutomatonFormat::Svg: break;
  }
  const render::DotGraph graph = render::buildAutomatonGraph(automaton);
  if (std::optional<std::string> svg = render::renderSvg(graph, budget)) return std::move(*svg);
  throw text::InputError(std::format(
      "the automaton has {} states and {} edges, and a picture at most {} and {}; ask for DOT",
      graph.nodes.size(), graph.edges.size(), render::kMaxSvgNodes, render::kMaxSvgEdges));
}

bool evaluateCondition(const Condition& condition, const std::vector<bool>& values) {
  // By duality, a conjunction of disjunctions fails iff all literals of some part do.
  const bool expectedValue = !condition.isConjunctive;
  return expectedValue ==
         std::any_of(condition.parts.begin(), condition.parts.end(), [&](const auto& part) {
           return std::all_of(part.begin(), part.end(), [&](Condition::Literal literal) {
             return (values[literal.atom] == literal.value) == expectedValue;
           });
         });
}

}  // namespace
}  // namespace detail::api

std::vector<std::size_t> statesAfter(const Automaton& automaton,
                                     const std::vector<std::vector<std::string>>& steps) {
  std::vector<std::size_t> states{0};
  for (const std::vector<std::string>& step : steps) {
    std::vector<bool> values;
    values.reserve(automaton.atoms.size());
    for (const std::string& atom : automaton.atoms)
      values.push_back(std::find(step.begin(), step.end(), atom) != step.end());
    for (const std::size_t state : std::exchange(states, {})) {
      for (const Automaton::Edge& edge : automaton.states[state].edges) {
        if (detail::api::evaluateCondition(automaton.labels[edge.label], values))
          states.push_back(edge.target);
      }
    }
    detail::base::makeSet(states);
  }
  return states;
}

AutomatonResult automaton(const AutomatonRequest& request) {
  AutomatonResult result;
  static_cast<Outcome&>(result) = detail::api::runGuarded([&] {
    if (request.format == AutomatonFormat::Spin &&
        request.acceptance == Automaton::Acceptance::Parity) {
      throw detail::text::InputError("a never claim cannot have parity acceptance");
    }
    detail::base::Budget budget(request.limits);
    result.automaton = detail::api::translateSpecification(request, budget);
    result.text = detail::api::renderAutomaton(result.automaton, request.format, budget);
    return Verdict::Done;
  });
  return result;
}

}  // namespace tactus
