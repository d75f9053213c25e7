#include "render/tableau_html.hpp"

#include <format>
#include <vector>

#include "render/typesetting.hpp"

namespace tactus::detail::render {
namespace {

std::string_view getPhaseId(Phase phase) {
  if (phase == Phase::Pretableau) return "pretableau";
  return phase == Phase::Initial ? "initial" : "final";
}

class PhaseCard {
 public:
  PhaseCard(const TableauView& tableau, Phase phase)
      : tableau_(tableau), phase_(phase), removals_(tableau.states.size()) {
    for (const TableauView::Removal& removal : tableau.removals)
      removals_[removal.state] = &removal;
  }

  [[nodiscard]] Html render(Layout layout) const {
    return renderCard(getPhaseTitle(phase_), formatPhaseStatistics(tableau_, phase_),
                      makeElement("p.lead", renderIntroduction()) +
                          renderFigure(buildGraph(), getPhaseId(phase_), layout) +
                          makeElement("ul.nodes", renderEntries()),
                      getPhaseId(phase_));
  }

 private:
  [[nodiscard]] Html renderIntroduction() const {
    if (phase_ == Phase::Pretableau)
      return "A prestate (dashed) expands to states, and a state leads to one prestate for each "
             "compatible set of its obligations.";
    if (phase_ == Phase::Initial)
      return Html("The prestates are bypassed.") +
             (tableau_.removals.empty() ? "" : " Choose a red state to see why it is removed.");
    if (!tableau_.isOpen) return "The tableau is closed: P0 has no state left.";
    const auto roots = listStatesInPhase(tableau_, phase_, 0);
    return "The tableau is open: P0 keeps " +
           (roots.empty() ? "a state" : renderLinks('S', roots)) + ".";
  }

  [[nodiscard]] DotGraph buildGraph() const {
    DotGraph graph = buildPhaseGraph(tableau_, phase_);
    for (DotGraph::Node& node : graph.nodes) {
      node.link = makeAnchor(node.title.substr(0, node.title.find(' ')));
      for (std::string& line : node.lines) line = typesetFormula(line).symbols;
    }
    return graph;
  }

  [[nodiscard]] Html renderEntries() const {
    Html items;
    for (std::size_t i = 0; i < tableau_.prestates.size(); ++i) {
      const bool isRefuted = phase_ == Phase::Final && !tableau_.isWhole && !tableau_.isOpen;
      if (phase_ == Phase::Pretableau || isRefuted) items += renderPrestate(i);
    }
    for (std::size_t i = 0; i < tableau_.states.size(); ++i) {
      if (phase_ != Phase::Final || removals_[i] == nullptr) items += renderState(i);
    }
    for (const TableauView::Removal& removal : tableau_.removals) {
      if (phase_ == Phase::Final) items += renderState(removal.state);
    }
    return items;
  }

  [[nodiscard]] Html renderPrestate(std::size_t i) const {
    const TableauView::Prestate& prestate = tableau_.prestates[i];
    Html facts;
    if (!prestate.states.empty())
      facts += makeElement("p", "expands to " + renderLinks('S', prestate.states));
    if (!prestate.note.empty()) facts += makeElement("p", prestate.note);
    return renderEntry("li.prestate", std::format("P{}", i), prestate.formulas, facts);
  }

  [[nodiscard]] Html renderState(std::size_t i) const {
    const TableauView::State& state = tableau_.states[i];
    const TableauView::Removal* removal = removals_[i];
    Html facts;
    if (phase_ == Phase::Pretableau) {
      facts = makeElement("p", "leads to " + renderLinks('P', state.successors));
    } else if (phase_ == Phase::Initial || removal == nullptr) {
      facts = makeElement(
          "p", "→ " + joinHtml(state.successors, "; ", [&](std::size_t prestate) {
                 return "{" + renderLinks('S', listStatesInPhase(tableau_, phase_, prestate)) +
                        "} for " + renderLink('P', prestate);
               }));
    }
    if (removal != nullptr)
      facts += makeElement("p.why", makeElement("strong", "Removed by " + removal->rule + ": ") +
                                        removal->reason + ".");
    return renderEntry(removal != nullptr && phase_ != Phase::Pretableau ? "li.removed" : "li",
                       std::format("S{}", i), state.formulas, facts);
  }

  [[nodiscard]] Html renderEntry(std::string_view selector, const std::string& name,
                                 const std::vector<std::string>& formulas,
                                 const Html& facts) const {
    return makeElement(
        selector, {{"id", makeAnchor(name)}},
        makeElement("b", name) +
            makeElement("div",
                        makeElement("div.set", joinHtml(formulas, " ", renderFormula)) + facts));
  }

  [[nodiscard]] std::string makeAnchor(std::string_view name) const {
    return std::format("{}-{}", getPhaseId(phase_), name);
  }

  [[nodiscard]] Html renderLink(char letter, std::size_t number) const {
    const Phase phase = letter == 'P' ? Phase::Pretableau : phase_;
    return makeElement("a", {{"href", std::format("#{}-{}{}", getPhaseId(phase), letter, number)}},
                       std::format("{}{}", letter, number));
  }

  [[nodiscard]] Html renderLinks(char letter, const std::vector<std::size_t>& numbers) const {
    return joinHtml(numbers, ", ", [&](std::size_t number) { return renderLink(letter, number); });
  }

  const TableauView& tableau_;
  Phase phase_;
  std::vector<const TableauView::Removal*> removals_;  // by state
};

}  // namespace

Html renderPhaseCards(const TableauView& tableau, Layout layout) {
  Html cards;
  for (const Phase phase : {Phase::Pretableau, Phase::Initial, Phase::Final})
    cards += PhaseCard(tableau, phase).render(layout);
  return cards;
}

}  // namespace tactus::detail::render
