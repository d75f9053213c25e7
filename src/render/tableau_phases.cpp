#include "render/tableau_phases.hpp"

#include <algorithm>
#include <format>
#include <vector>

#include "base/ids.hpp"
#include "render/outcome_text.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

using NodeIndices = std::vector<std::size_t>;

std::string formatNodeNames(char letter, const NodeIndices& numbers) {
  std::string text;
  for (const std::size_t number : numbers)
    text += std::format("{}{}{}", text.empty() ? "" : ", ", letter, number);
  return text;
}

std::string formatFormulaSet(const std::vector<std::string>& formulas) {
  return text::makePrintable(std::format("{{{}}}", text::joinStrings(formulas, ", ")));
}

bool isStateInPhase(const TableauView& tableau, Phase phase, std::size_t state) {
  return phase != Phase::Final || !tableau.states[state].isRemoved;
}

// With the prestates bypassed.
NodeIndices listSuccessorStates(const TableauView& tableau, Phase phase, std::size_t state) {
  NodeIndices successors;
  if (!isStateInPhase(tableau, phase, state)) return successors;
  for (const std::size_t prestate : tableau.states[state].successors)
    base::append(successors, listStatesInPhase(tableau, phase, prestate));
  base::makeSet(successors);
  return successors;
}

std::string formatPretableau(const TableauView& tableau) {
  std::string text;
  for (std::size_t i = 0; i < tableau.prestates.size(); ++i) {
    const TableauView::Prestate& prestate = tableau.prestates[i];
    text += std::format("  P{} = {}\n", i, formatFormulaSet(prestate.formulas));
    if (!prestate.states.empty())
      text += std::format("      expands to {}\n", formatNodeNames('S', prestate.states));
    if (!prestate.note.empty())
      text += std::format("      {}\n", text::makePrintable(prestate.note));
  }
  for (std::size_t i = 0; i < tableau.states.size(); ++i) {
    text += std::format("  S{} = {}\n      leads to {}\n", i,
                        formatFormulaSet(tableau.states[i].formulas),
                        formatNodeNames('P', tableau.states[i].successors));
  }
  return text;
}

std::string formatEdges(const TableauView& tableau, Phase phase) {
  std::string text;
  for (std::size_t i = 0; i < tableau.states.size(); ++i) {
    if (!isStateInPhase(tableau, phase, i)) continue;
    std::vector<std::string> successorSets;
    for (const std::size_t prestate : tableau.states[i].successors) {
      successorSets.push_back(
          std::format("{{{}}} for P{}",
                      formatNodeNames('S', listStatesInPhase(tableau, phase, prestate)), prestate));
    }
    text += std::format("  S{} -> {}\n", i, text::joinStrings(successorSets, "; "));
  }
  return text;
}

std::string formatFinalTableau(const TableauView& tableau) {
  std::string text;
  for (std::size_t i = tableau.prestates.size(); !tableau.isWhole && !tableau.isOpen && i-- > 0;) {
    text +=
        std::format("  P{} is refuted: {}\n", i, text::makePrintable(tableau.prestates[i].note));
  }
  for (const TableauView::Removal& removal : tableau.removals) {
    text += std::format("  {} removes S{}: {}\n", removal.rule, removal.state,
                        text::makePrintable(removal.reason));
  }
  text += formatEdges(tableau, Phase::Final);
  if (!tableau.isOpen) return text + "  The tableau is closed: P0 has no state left\n";
  const NodeIndices roots = listStatesInPhase(tableau, Phase::Final, 0);
  return text + std::format("  The tableau is open: P0 keeps {}\n",
                            roots.empty() ? "a state" : formatNodeNames('S', roots));
}

std::string formatPhase(const TableauView& tableau, Phase phase) {
  if (phase == Phase::Pretableau) return formatPretableau(tableau);
  return phase == Phase::Initial ? formatEdges(tableau, phase) : formatFinalTableau(tableau);
}

}  // namespace

NodeIndices listStatesInPhase(const TableauView& tableau, Phase phase, std::size_t prestate) {
  NodeIndices states = tableau.prestates[prestate].states;
  std::erase_if(states, [&](std::size_t state) { return !isStateInPhase(tableau, phase, state); });
  return states;
}

std::vector<std::string> listTableauNotices(const TableauView& tableau) {
  std::vector<std::string> notices;
  if (tableau.isOfNegation)
    notices.emplace_back(
        "This is the tableau of the negation, which is closed iff the formula is valid.");
  if (tableau.isWhole) return notices;
  notices.push_back(
      std::format("The whole tableau is too large to show{} the part that decided the verdict{}.",
                  tableau.isTruncated ? ", and so is" : ". This is",
                  tableau.isRewritten ? ", after the formula was simplified" : ""));
  if (tableau.isTruncated) {
    notices.push_back(
        std::format("Only the first {} of that part are shown, which do not prove the verdict.",
                    formatCount(tableau.states.size(), "state")));
  }
  notices.emplace_back(
      "Formulas that share no atom go to separate successors in it, and a larger prestate may "
      "replace a successor that it subsumes.");
  return notices;
}

std::string_view getPhaseTitle(Phase phase) {
  if (phase == Phase::Pretableau) return "Phase 1: pretableau";
  return phase == Phase::Initial ? "Phase 2: initial tableau" : "Phase 3: final tableau";
}

std::string formatPhaseStatistics(const TableauView& tableau, Phase phase) {
  std::size_t edges = 0;
  if (phase == Phase::Pretableau) {
    std::size_t expansions = 0;
    for (const TableauView::Prestate& prestate : tableau.prestates)
      expansions += prestate.states.size();
    for (const TableauView::State& state : tableau.states) edges += state.successors.size();
    return std::format("{}, {}, {} and {}", formatCount(tableau.prestates.size(), "prestate"),
                       formatCount(tableau.states.size(), "state"),
                       formatCount(expansions, "expansion edge"),
                       formatCount(edges, "successor edge"));
  }
  for (std::size_t i = 0; i < tableau.states.size(); ++i)
    edges += listSuccessorStates(tableau, phase, i).size();
  const std::size_t removed = phase == Phase::Final ? tableau.removals.size() : 0;
  std::string size = std::format("{} and {}", formatCount(tableau.states.size() - removed, "state"),
                                 formatCount(edges, "edge"));
  if (phase == Phase::Initial) return size;
  const auto byE2 = static_cast<std::size_t>(
      std::count_if(tableau.removals.begin(), tableau.removals.end(),
                    [](const TableauView::Removal& removal) { return removal.rule == "E2"; }));
  return std::format("{}; {} removed by E2 and {} by E3", size, byE2, removed - byE2);
}

DotGraph buildPhaseGraph(const TableauView& tableau, Phase phase) {
  DotGraph graph;
  graph.caption = {std::string(getPhaseTitle(phase)), formatPhaseStatistics(tableau, phase)};
  base::append(graph.caption, listTableauNotices(tableau));
  NodeIndices nodeIndices(tableau.states.size());
  for (std::size_t i = 0; i < tableau.states.size(); ++i) {
    if (!isStateInPhase(tableau, phase, i)) continue;
    nodeIndices[i] = graph.nodes.size();
    graph.nodes.push_back({.title = std::format("S{}", i),
                           .lines = tableau.states[i].formulas,
                           .isInitial = phase != Phase::Pretableau &&
                                        base::setContains(tableau.prestates[0].states, i)});
  }
  if (phase != Phase::Pretableau) {
    for (std::size_t i = 0; i < tableau.states.size(); ++i) {
      for (const std::size_t j : listSuccessorStates(tableau, phase, i))
        graph.edges.push_back({nodeIndices[i], nodeIndices[j]});
    }
    for (const TableauView::Removal& removal : tableau.removals) {
      if (phase == Phase::Final) break;
      graph.nodes[removal.state].title += " (removed by " + removal.rule + ")";
      graph.nodes[removal.state].fill = DotGraph::Fill::Removed;
    }
    return graph;
  }
  const std::size_t firstPrestate = graph.nodes.size();
  for (std::size_t i = 0; i < tableau.prestates.size(); ++i) {
    const TableauView::Prestate& prestate = tableau.prestates[i];
    graph.nodes.push_back({.title = std::format("P{}", i),
                           .lines = prestate.formulas,
                           .isDashed = true,
                           .isInitial = i == 0});
    for (const std::size_t state : prestate.states)
      graph.edges.push_back({.from = firstPrestate + i, .to = state, .isDashed = true});
  }
  for (std::size_t i = 0; i < tableau.states.size(); ++i) {
    for (const std::size_t prestate : tableau.states[i].successors)
      graph.edges.push_back({i, firstPrestate + prestate});
  }
  return graph;
}

std::string formatTableau(const TableauView& tableau) {
  std::string text;
  for (const std::string& notice : listTableauNotices(tableau)) text += notice + "\n";
  if (!text.empty()) text += "\n";
  for (const Phase phase : {Phase::Pretableau, Phase::Initial, Phase::Final}) {
    text += std::format("{}, with {}\n{}\n", getPhaseTitle(phase),
                        formatPhaseStatistics(tableau, phase), formatPhase(tableau, phase));
  }
  text.resize(text.size() - 2);
  return text;
}

}  // namespace tactus::detail::render
