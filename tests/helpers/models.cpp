#include "helpers/models.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <optional>

#include "helpers/formulas.hpp"
#include "helpers/property.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::test {
namespace {

using Actions = std::map<std::string, std::string>;
using Predicate = std::function<bool(std::size_t)>;

States filterStates(const ReferenceModel& model, const Predicate& holds) {
  States found;
  for (std::size_t state = 0; state < model.labels.size(); ++state) {
    if (holds(state)) found.insert(state);
  }
  return found;
}

States complementStates(const ReferenceModel& model, const States& states) {
  return filterStates(model, [&](std::size_t s) { return !states.contains(s); });
}

std::vector<std::string> getCoalitionNames(const logic::FormulaManager& formulas,
                                           logic::FormulaId f) {
  std::vector<std::string> names;
  for (const logic::AgentId agent : formulas.getMembers(formulas.getCoalition(f)))
    names.emplace_back(formulas.getName(agent));
  return names;
}

// The states in which `agents` can force the next state into `goal`.
States computeCpre(const ReferenceModel& model, const std::vector<std::string>& agents,
                   const States& goal) {
  return filterStates(model, [&](std::size_t state) {
    return std::ranges::any_of(model.moves[state], [&](const auto& move) {
      Actions own;
      for (const std::string& agent : agents) own[agent] = move.actions.at(agent);
      const States outcomes = model.getOutcomes(state, own);
      return std::ranges::includes(goal, outcomes);
    });
  });
}

States evaluateKnowledge(const ReferenceModel& model, logic::Op kind,
                         const std::vector<std::string>& agents, States truth) {
  const auto isIndistinguishable = [&](std::size_t s, std::size_t t) {
    const auto hasSameObservation = [&](const std::string& agent) {
      return model.observations.at(agent)[s] == model.observations.at(agent)[t];
    };
    return kind == logic::Op::DistributedKnowledge
               ? std::ranges::all_of(agents, hasSameObservation)
               : std::ranges::any_of(agents, hasSameObservation);
  };
  for (std::size_t rounds = kind == logic::Op::CommonKnowledge ? model.labels.size() : 1;
       rounds > 0; --rounds) {
    truth = filterStates(model, [&](std::size_t s) {
      return filterStates(
                 model,
                 [&](std::size_t t) { return isIndistinguishable(s, t) && !truth.contains(t); })
          .empty();
    });
  }
  return truth;
}

// NOLINTBEGIN(misc-no-recursion): test formulas are shallow
States evaluateQuantifier(const ReferenceModel& model, const logic::FormulaManager& formulas,
                          logic::FormulaId f) {
  const logic::Op op = formulas.getOp(f);
  const bool isDual =
      op == logic::Op::DualStrategic || op == logic::Op::SomePath || op == logic::Op::Diamond;
  const auto step = [&](const States& goal) {
    const auto agents = getCoalitionNames(formulas, f);
    return isDual
               ? complementStates(model, computeCpre(model, agents, complementStates(model, goal)))
               : computeCpre(model, agents, goal);
  };
  const logic::FormulaId path = formulas.getFirstOperand(f);
  if (op == logic::Op::Box || op == logic::Op::Diamond)
    return step(evaluateNaively(model, formulas, path));
  const logic::Op temporal = formulas.getOp(path);
  const States right = evaluateNaively(model, formulas, formulas.getLastOperand(path));
  if (temporal == logic::Op::Next) return step(right);
  States left = evaluateNaively(model, formulas, formulas.getFirstOperand(path));
  if (formulas.getOperands(path).size() == 1)
    left = filterStates(model, [&](std::size_t) { return temporal == logic::Op::Eventually; });
  const bool isUntilLike = temporal == logic::Op::Eventually || temporal == logic::Op::Until ||
                           temporal == logic::Op::WeakUntil;
  States current =
      filterStates(model, [&](std::size_t) { return logic::isGreatestFixpoint(temporal); });
  for (std::size_t round = 0; round <= model.labels.size(); ++round) {
    const States next = step(current);
    current = filterStates(model, [&](std::size_t s) {
      return isUntilLike ? right.contains(s) || (left.contains(s) && next.contains(s))
                         : right.contains(s) && (left.contains(s) || next.contains(s));
    });
  }
  return current;
}

// Without `b`, the guard omits agent b.
std::string generateTransition(ReferenceModel& model, std::size_t state, std::size_t a,
                               std::optional<std::size_t> b, std::size_t actionCountB) {
  const std::size_t target = generateBelow(model.labels.size());
  for (std::size_t played = 0; played < actionCountB; ++played) {
    if (b.value_or(played) != played) continue;
    model.moves[state].push_back(
        {{{"a", std::to_string(a)}, {"b", std::to_string(played)}}, target});
  }
  return std::format(R"(["s{}", "s{}", {{"a": "{}"{}}}])", state, target, a,
                     b ? std::format(R"(, "b": "{}")", *b) : "");
}

void generateMoves(ReferenceModel& model, std::size_t state,
                   std::vector<std::string>& transitions) {
  const std::size_t actionCountB = 1 + generateBelow(2);
  for (std::size_t a = 1 + generateBelow(3); a-- > 0;) {
    if (a > 0 && generateBelow(3) == 0) {
      transitions.push_back(generateTransition(model, state, a, std::nullopt, actionCountB));
      continue;
    }
    for (std::size_t b = 0; b < actionCountB; ++b) {
      for (std::size_t copies = generateBelow(5) == 4 ? 2 : 1; copies > 0; --copies) {
        transitions.push_back(generateTransition(model, state, a, b, actionCountB));
      }
    }
  }
}

std::string generateClasses(ReferenceModel& model, const std::string& agent) {
  std::map<std::size_t, std::vector<std::string>> classes;
  for (std::size_t state = 0; state < model.labels.size(); ++state) {
    classes[model.observations[agent].emplace_back(generateBelow(3))].push_back(
        std::format("\"s{}\"", state));
  }
  std::vector<std::string> lists;
  for (const auto& [view, states] : classes) {
    if (states.size() > 1) lists.push_back(std::format("[{}]", text::joinStrings(states, ", ")));
  }
  return std::format(R"("{}": [{}])", agent, text::joinStrings(lists, ", "));
}

}  // namespace

States evaluateNaively(const ReferenceModel& model, const logic::FormulaManager& formulas,
                       logic::FormulaId formula) {
  const logic::Op op = formulas.getOp(formula);
  if (logic::isQuantifier(op)) return evaluateQuantifier(model, formulas, formula);
  if (op == logic::Op::Atom) {
    const std::string name(formulas.getName(formulas.getAtom(formula)));
    return filterStates(model, [&](std::size_t s) { return model.labels[s].contains(name); });
  }
  const States left = evaluateNaively(model, formulas, formulas.getFirstOperand(formula));
  if (op == logic::Op::Not) return complementStates(model, left);
  if (logic::isEpistemic(op))
    return evaluateKnowledge(model, op, getCoalitionNames(formulas, formula), left);
  const States right = evaluateNaively(model, formulas, formulas.getLastOperand(formula));
  return filterStates(model, [&](std::size_t s) {
    const bool l = left.contains(s);
    const bool r = right.contains(s);
    const std::map<logic::Op, bool> values{{logic::Op::And, l && r},
                                           {logic::Op::Or, l || r},
                                           {logic::Op::Implies, !l || r},
                                           {logic::Op::Iff, l == r},
                                           {logic::Op::Xor, l != r}};
    return values.at(op);
  });
}

std::string generateAtlFormula(std::size_t size) {
  if (size == 0) return generateElement({"p", "q", "~p", "~q"});
  const std::string scheme = generateElement(
      {"Q X $1", "Q F $1", "Q G $1", "Q($1 U $2)", "Q($1 R $2)", "Q($1 W $2)", "Q($1 M $2)",
       "Box $1", "Diamond $1", "K{a} $1", "EK{a,b} $1", "DK{a,b} $1", "CK{a,b} $1", "~$1",
       "$1 & $2", "$1 | $2", "$1 -> $2", "$1 <-> $2", "$1 xor $2"});
  const std::string quantifier =
      generateElement({"A", "E", "<<a>>", "<<b>>", "<<a,b>>", "[[a]]", "[[a,b]]"});
  return instantiateScheme(scheme[0] == 'Q' ? quantifier + scheme.substr(1) : scheme,
                           {generateAtlFormula(size - 1), generateAtlFormula(generateBelow(size))});
}
// NOLINTEND(misc-no-recursion)

bool ReferenceModel::hasEdge(std::size_t from, std::size_t to) const {
  return getOutcomes(from, {}).contains(to);
}

States ReferenceModel::getOutcomes(std::size_t state, const Actions& actions) const {
  States found;
  for (const Move& move : moves[state]) {
    if (std::ranges::includes(move.actions, actions)) found.insert(move.target);
  }
  return found;
}

ReferenceModel generateModel(bool withFairness) {
  ReferenceModel model;
  model.labels.resize(1 + generateBelow(6));
  model.moves.resize(model.labels.size());
  std::vector<std::string> states;
  std::vector<std::string> labels;
  std::vector<std::string> transitions;
  for (std::size_t state = 0; state < model.labels.size(); ++state) {
    states.push_back(std::format("\"s{}\"", state));
    std::vector<std::string> atoms;
    for (const char* atom : {"p", "q"}) {
      if (generateBelow(2) == 1)
        atoms.push_back(std::format("\"{}\"", *model.labels[state].insert(atom).first));
    }
    labels.push_back(std::format("{}: [{}]", states.back(), text::joinStrings(atoms, ", ")));
    generateMoves(model, state, transitions);
  }
  if (withFairness) model.fairness = {generateElement({"p", "q"})};
  const std::string classesOfA = generateClasses(model, "a");
  model.json = std::format(
      R"({{"transitions": [{}], "labels": {{{}}}, "states": [{}], "atoms": ["p", "q"], "initial": ["s0"], )"
      R"("indistinguishable": {{{}, {}}}, "fairness": [{}]}})",
      text::joinStrings(transitions, ", "), text::joinStrings(labels, ", "),
      text::joinStrings(states, ", "), classesOfA, generateClasses(model, "b"),
      withFairness ? "\"" + model.fairness[0] + "\"" : "");
  return model;
}

std::size_t parseStateIndex(const std::string& state) {
  return std::stoul(state.substr(1));
}

}  // namespace tactus::detail::test
