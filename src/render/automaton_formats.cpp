#include "render/automaton_formats.hpp"

#include <algorithm>
#include <cstdint>
#include <format>
#include <iterator>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "logic/printer.hpp"
#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

struct Spellings {
  std::string_view truth, falsity, negation, conjunction, disjunction;
};

constexpr Spellings kFormula{"true", "false", "~", " & ", " | "};
constexpr Spellings kHanoi{"t", "f", "!", "&", " | "};
constexpr Spellings kPromela{"true", "false", "!", " && ", " || "};

std::string formatCondition(const Condition& condition, std::span<const std::string> atoms,
                            const Spellings& spellings) {
  if (condition.parts.empty()) return std::string(spellings.falsity);
  if (condition.parts[0].empty()) return std::string(spellings.truth);
  const auto [outer, inner] = condition.isConjunctive
                                  ? std::pair(spellings.conjunction, spellings.disjunction)
                                  : std::pair(spellings.disjunction, spellings.conjunction);
  std::string text;
  for (const auto& part : condition.parts) {
    const bool isGrouped = condition.parts.size() > 1 && part.size() > 1;
    if (!text.empty()) text += outer;
    if (isGrouped) text += '(';
    for (const Condition::Literal& literal : part) {
      if (&literal != part.data()) text += inner;
      if (!literal.value) text += spellings.negation;
      text += atoms[literal.atom];
    }
    if (isGrouped) text += ')';
  }
  return text;
}

template <class FormatAtom>
std::vector<std::string> formatAtoms(std::span<const std::string> atoms, FormatAtom formatAtom) {
  std::vector<std::string> names;
  names.reserve(atoms.size());
  for (const std::string& atom : atoms) names.push_back(formatAtom(atom, names.size()));
  return names;
}

template <class FormatAtom>
std::vector<std::string> formatLabels(const Automaton& automaton, const Spellings& spellings,
                                      FormatAtom formatAtom) {
  const std::vector<std::string> atoms = formatAtoms(automaton.atoms, formatAtom);
  std::vector<std::string> labels;
  labels.reserve(automaton.labels.size());
  for (const Condition& label : automaton.labels)
    labels.push_back(formatCondition(label, atoms, spellings));
  return labels;
}

std::string formatFormulaAtom(const std::string& atom, std::size_t /*index*/) {
  return logic::printAtom(atom);
}

// An atom may be an expression such as "x > 3". Nothing in it may end the guard or start a comment.
std::string formatPromelaAtom(const std::string& atom, std::size_t /*index*/) {
  constexpr std::string_view kName =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  if (atom.find_first_not_of(kName) == std::string::npos) return atom;
  int depth = 0;
  bool isExpression = true;
  for (const char c : atom) {
    depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0);
    isExpression = isExpression && depth >= 0 &&
                   (kName.contains(c) || std::string_view(" ()[].:@?<>=!&|+-*/%").contains(c));
  }
  for (const std::string_view mark : {"/*", "*/", "//", "::", "->"})
    isExpression = isExpression && !atom.contains(mark);
  if (isExpression && depth == 0) return "(" + atom + ")";
  throw text::InputError(
      std::format("the atom '{}' is not an expression of Promela", text::abbreviateText(atom)));
}

std::size_t countPriorities(const Automaton& automaton) {
  std::size_t count = 1;
  for (const Automaton::State& state : automaton.states) {
    for (const Automaton::Edge& edge : state.edges) count = std::max(count, edge.priority + 1);
  }
  return count;
}

// HOA has no escape sequences for control characters, so they are spelled out, as in <U+001B>.
std::string spellOutControlCharacters(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [code, length] = text::decodeFirstCharacter(text);
    const std::string_view character = text.substr(0, length);
    result += text::makePrintable(character) == character
                  ? std::string(character)
                  : std::format("<U+{:04X}>", std::uint32_t{code.value_or(U'\uFFFD')});
    text.remove_prefix(length);
  }
  return result;
}

// A name that was changed gets primes until it differs from all others.
std::vector<std::string> makeHoaAtomNames(std::span<const std::string> atoms) {
  std::vector<std::string> names(atoms.begin(), atoms.end());
  std::set<std::string> usedNames;
  for (std::string& name : names) {
    if (text::makePrintable(name) == name) continue;
    if (usedNames.empty()) usedNames.insert(atoms.begin(), atoms.end());
    name = spellOutControlCharacters(name);
    while (!usedNames.insert(name).second) name += '\'';
  }
  return names;
}

std::string formatHoaAcceptance(const Automaton& automaton) {
  if (automaton.acceptance == Automaton::Acceptance::Buchi) {
    return "acc-name: Buchi\nAcceptance: 1 Inf(0)\nproperties: state-acc";
  }
  // HOA has no acceptance for finite words, so this is Spot's convention.
  if (automaton.acceptance == Automaton::Acceptance::Finite)
    return "acc-name: Buchi\nAcceptance: 1 Inf(0)\nproperties: trans-acc";
  const std::size_t count = countPriorities(automaton);
  std::string text = std::format("acc-name: parity min even {0}\nAcceptance: {0} ", count);
  for (std::size_t priority = 0; priority < count; ++priority) {
    text += std::format("{}({})", priority % 2 == 0 ? "Inf" : "Fin", priority);
    if (priority + 1 < count) text += priority % 2 == 0 ? " | " : " & ";
    if (priority + 2 < count) text += '(';
  }
  return text.append(std::max(count, std::size_t{2}) - 2, ')') +
         "\nproperties: trans-acc colored complete";
}

std::string formatHoaAtom(const std::string& /*atom*/, std::size_t index) {
  return std::to_string(index);
}

// The header items of the states and atoms, without a line end.
std::string formatHoaDeclarations(std::size_t stateCount, std::span<const std::string> atoms) {
  std::string text = std::format("States: {}\nStart: 0\nAP: {}", stateCount, atoms.size());
  for (const std::string& atom : makeHoaAtomNames(atoms))
    text.append(" ").append(text::quoteString(atom));
  return text;
}

std::string formatHoaLabel(const ControllerMachine::Edge& edge,
                           std::span<const std::string> inputs) {
  std::string label = "(" + formatCondition(edge.guard, inputs, kHanoi) + ")";
  for (std::size_t output = 0; output < edge.outputs.size(); ++output) {
    const std::string value = formatCondition(edge.outputs[output], inputs, kHanoi);
    const std::size_t atom = inputs.size() + output;
    if (value == kHanoi.truth || value == kHanoi.falsity) {
      label += std::format("&{}{}", value == kHanoi.truth ? "" : "!", atom);
    } else {
      label += std::format("&({0}&({1}) | !{0}&!({1}))", atom, value);
    }
  }
  return label;
}

}  // namespace

std::string formatCondition(const Condition& condition, std::span<const std::string> atoms) {
  return formatCondition(condition, formatAtoms(atoms, formatFormulaAtom), kFormula);
}

std::vector<std::string> formatLabels(const Automaton& automaton) {
  return formatLabels(automaton, kFormula, formatFormulaAtom);
}

std::string renderHoa(const Automaton& automaton) {
  std::string text = std::format("HOA: v1\nname: {}\n{}",
                                 text::quoteString(spellOutControlCharacters(automaton.formula)),
                                 formatHoaDeclarations(automaton.states.size(), automaton.atoms));
  text.append("\n").append(formatHoaAcceptance(automaton)).append(" trans-labels explicit-labels");
  text += automaton.isDeterministic ? " deterministic\n--BODY--\n" : "\n--BODY--\n";
  const std::vector<std::string> labels = formatLabels(automaton, kHanoi, formatHoaAtom);
  for (std::size_t i = 0; i < automaton.states.size(); ++i) {
    const Automaton::State& state = automaton.states[i];
    text.append("State: ").append(std::to_string(i)).append(state.isAccepting ? " {0}\n" : "\n");
    for (const Automaton::Edge& edge : state.edges) {
      text.append("[").append(labels[edge.label]).append("] ").append(std::to_string(edge.target));
      if (automaton.acceptance == Automaton::Acceptance::Parity)
        text += std::format(" {{{}}}", edge.priority);
      text += edge.isAccepting ? " {0}\n" : "\n";
    }
  }
  return text + "--END--";
}

std::string renderNeverClaim(const Automaton& automaton) {
  const auto getStateLabel = [&](std::size_t state) {
    return std::format("{}_S{}", automaton.states[state].isAccepting ? "accept" : "T0", state);
  };
  // The check of the atoms also keeps the formula inside its comment.
  const std::vector<std::string> labels = formatLabels(automaton, kPromela, formatPromelaAtom);
  std::string text = std::format("never {{ /* {} */\n", automaton.formula);
  for (std::size_t state = 0; state < automaton.states.size(); ++state) {
    const auto& edges = automaton.states[state].edges;
    text.append(getStateLabel(state)).append(edges.empty() ? ":\n  false;\n" : ":\n  if\n");
    for (const Automaton::Edge& edge : edges)
      text += std::format("  :: ({}) -> goto {}\n", labels[edge.label], getStateLabel(edge.target));
    if (!edges.empty()) text += "  fi;\n";
  }
  return text + "}";
}

DotGraph buildAutomatonGraph(const Automaton& automaton) {
  const bool isParity = automaton.acceptance == Automaton::Acceptance::Parity;
  DotGraph graph;
  graph.isAutomaton = true;
  graph.caption = {automaton.formula,
                   isParity ? "A run accepts if its least recurring {priority} is even."
                            : "A run accepts if it keeps returning to a double circle."};
  if (automaton.acceptance == Automaton::Acceptance::Finite)
    graph.caption.back() = "A trace is accepted if its last edge is marked {accept}.";
  const std::vector<std::string> labels = formatLabels(automaton);
  for (std::size_t i = 0; i < automaton.states.size(); ++i) {
    const Automaton::State& state = automaton.states[i];
    graph.nodes.push_back(
        {.title = std::to_string(i), .isInitial = i == 0, .isAccepting = state.isAccepting});
    for (const Automaton::Edge& edge : state.edges) {
      graph.edges.push_back({i, edge.target, {labels[edge.label]}});
      if (edge.isAccepting) graph.edges.back().lines.emplace_back("{accept}");
      if (isParity) graph.edges.back().lines.push_back(std::format("{{{}}}", edge.priority));
    }
  }
  return graph;
}

std::string renderHoa(const ControllerMachine& machine) {
  std::vector<std::string> atoms = machine.inputs;
  atoms.insert(atoms.end(), machine.outputs.begin(), machine.outputs.end());
  std::string text = "HOA: v1\n" + formatHoaDeclarations(machine.edges.size(), atoms) +
                     "\nacc-name: all\nAcceptance: 0 t\n"
                     "properties: trans-labels explicit-labels deterministic\ncontrollable-AP:";
  for (std::size_t atom = machine.inputs.size(); atom < atoms.size(); ++atom)
    text += std::format(" {}", atom);
  text += "\n--BODY--\n";
  const std::vector<std::string> inputs = formatAtoms(machine.inputs, formatHoaAtom);
  for (std::size_t state = 0; state < machine.edges.size(); ++state) {
    text += std::format("State: {}\n", state);
    for (const ControllerMachine::Edge& edge : machine.edges[state])
      text += std::format("[{}] {}\n", formatHoaLabel(edge, inputs), edge.target);
  }
  return text + "--END--";
}

DotGraph buildControllerGraph(const ControllerMachine& machine) {
  DotGraph graph;
  graph.isAutomaton = true;
  graph.caption = {"An edge has a condition on the inputs, then outputs.",
                   "/ x sets x, and / x if c sets it when c holds."};
  const std::vector<std::string> inputs = formatAtoms(machine.inputs, formatFormulaAtom);
  for (std::size_t state = 0; state < machine.edges.size(); ++state) {
    graph.nodes.push_back({.title = std::to_string(state), .isInitial = state == 0});
    for (const ControllerMachine::Edge& edge : machine.edges[state]) {
      std::vector lines{formatCondition(edge.guard, inputs, kFormula)};
      for (std::size_t output = 0; output < edge.outputs.size(); ++output) {
        const std::string value = formatCondition(edge.outputs[output], inputs, kFormula);
        if (value == kFormula.falsity) continue;
        lines.push_back("/ " + logic::printAtom(machine.outputs[output]) +
                        (value == kFormula.truth ? "" : " if " + value));
      }
      graph.edges.push_back({state, edge.target, std::move(lines)});
    }
  }
  return graph;
}

}  // namespace tactus::detail::render
