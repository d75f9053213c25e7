// The graph of an explicit model, with the evidence of a result marked.
#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "render/ispl_text.hpp"
#include "render/model_rendering.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::render {
namespace {

constexpr std::size_t kMaxDrawnVariables = 6;

using StatePair = std::pair<models::ModelState, models::ModelState>;

// The states, transitions and links that occur in the evidence.
struct EvidenceMarks {
  std::vector<models::ModelState> states;  // in its order
  std::set<StatePair> transitions;
  std::map<StatePair, std::string> epistemicLinks;
  std::map<models::ModelState, std::set<std::string>> agentActions;
};

EvidenceMarks collectEvidenceMarks(const models::ExplicitModel& model,
                                   const FormulaResult& result) {
  const auto findState = [&](const std::string& name) {
    return model.states.find(name).value_or(models::ModelState{});
  };
  EvidenceMarks marks{.states = {findState(result.decidingState)},
                      .transitions = {},
                      .epistemicLinks = {},
                      .agentActions = {}};
  for (const Evidence& evidence : result.evidence) {
    for (std::size_t i = 1; i < evidence.states.size(); ++i) {
      const StatePair step(findState(evidence.states[i - 1]), findState(evidence.states[i]));
      marks.states.push_back(step.second);
      if (!evidence.doubters.empty()) {
        marks.epistemicLinks[step] = text::joinStrings(evidence.doubters[i - 1], ", ");
      } else {
        marks.transitions.insert(step);
      }
    }
    if (evidence.kind == Evidence::Kind::Lasso) {
      marks.transitions.emplace(findState(evidence.states.back()),
                                findState(evidence.states[evidence.loopStart]));
    }
    for (const Evidence::Rule& rule : evidence.moves.empty() ? evidence.rules : evidence.moves) {
      if (!rule.actions.empty() && !rule.outcomes.empty())
        marks.agentActions[findState(rule.state)].insert(
            (rule.against.empty() ? "" : "if " + formatJointAction(rule.against) + ": ") +
            formatJointAction(rule.actions));
      for (const std::string& outcome : rule.outcomes) {
        marks.states.push_back(findState(outcome));
        marks.transitions.emplace(findState(rule.state), findState(outcome));
      }
    }
  }
  return marks;
}

class ModelGraphBuilder {
 public:
  ModelGraphBuilder(const models::ExplicitModel& model, const EvidenceMarks& marks,
                    std::size_t maxStates)
      : model_(model), marks_(marks) {
    const auto atoms = model.computeAtomsByState();
    const auto add = [&](models::ModelState state) {
      if (nodes_.size() == maxStates || !nodes_.emplace(state, nodes_.size()).second) return;
      // With every state initial, arrows for that would say nothing.
      const bool isInitial = base::setContains(model.initial, state) &&
                             (model.initial.size() < model.size() || model.size() == 1);
      graph.nodes.push_back({.title = std::string(model.states[state]),
                             .lines = {formatStateAtoms(model, atoms[state])},
                             .isInitial = isInitial});
    };
    const bool isWhole = model.size() <= maxStates;
    for (const models::ModelState state :
         base::makeIdRange<models::ModelState>(isWhole ? model.size() : 0))
      add(state);
    // From both ends, since a counterexample ends at the violation.
    for (std::size_t i = 0; i < marks.states.size(); ++i) {
      const models::ModelState state =
          marks.states[i % 2 == 0 ? i / 2 : marks.states.size() - 1 - i / 2];
      add(state);
      if (DotGraph::Node* node = findNode(state)) node->isMarked = true;
    }
    for (const auto& [state, agentActions] : marks.agentActions) {
      if (DotGraph::Node* node = findNode(state))
        node->lines.push_back(std::format("[{}]", text::joinStrings(agentActions, "; or ")));
    }
    for (const auto& [state, node] : nodes_) addTransitions(state, isWhole);
    addEpistemicLinks(isWhole);
  }

  DotGraph::Node* findNode(models::ModelState state) {
    const auto found = nodes_.find(state);
    return found == nodes_.end() ? nullptr : &graph.nodes[found->second];
  }

  void addValuations(const std::map<std::string, Assignments>& valuations) {
    if (valuations.empty()) return;
    auto atoms = model_.computeAtomsByState();
    for (const auto& [name, values] : valuations) {
      const models::ModelState state = model_.states.find(name).value_or(models::ModelState{});
      DotGraph::Node* node = findNode(state);
      if (node == nullptr || values.size() > kMaxDrawnVariables) continue;
      // An atom that is a condition, as SMV has them, would only repeat the values.
      std::erase_if(atoms[state],
                    [&](logic::AtomId atom) { return model_.names.atoms[atom].contains(' '); });
      node->lines[0] = formatStateAtoms(model_, atoms[state]);
      base::append(node->lines, formatAssignments(values));
    }
  }

  DotGraph graph;

 private:
  void addTransitions(models::ModelState from, bool withUnmarked) {
    std::map<models::ModelState, std::vector<std::string>> guards;
    const auto targets = model_.transitions.getTargets(from);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (nodes_.contains(targets[i]))
        guards[targets[i]].push_back(formatGuard(model_, model_.transitions.getGuards(from)[i]));
    }
    for (auto& [to, lines] : guards) {
      const bool isMarked = marks_.transitions.contains({from, to});
      if (!isMarked && !withUnmarked) continue;
      graph.edges.push_back({.from = nodes_.at(from),
                             .to = nodes_.at(to),
                             .lines = std::move(lines),
                             .isMarked = isMarked});
    }
  }

  // An indistinguishability class is drawn as a chain.
  void addEpistemicLinks(bool withUnmarked) {
    std::map<StatePair, std::string> links = marks_.epistemicLinks;
    const auto isMarked = [&](StatePair link) {
      return marks_.epistemicLinks.contains(link) ||
             marks_.epistemicLinks.contains({link.second, link.first});
    };
    for (const logic::AgentId agent :
         base::makeIdRange<logic::AgentId>(withUnmarked ? model_.names.agents.size() : 0)) {
      for (const models::ExplicitModel::StateList& states : model_.indistinguishable[agent]) {
        for (std::size_t i = 1; i < states.size(); ++i) {
          const StatePair link = std::minmax(states[i - 1], states[i]);
          if (isMarked(link)) continue;
          std::string& agents = links[link];
          agents.append(agents.empty() ? "" : ", ").append(model_.names.agents[agent]);
        }
      }
    }
    for (const auto& [link, agents] : links) {
      if (link.first == link.second || !nodes_.contains(link.first) ||
          !nodes_.contains(link.second))
        continue;
      graph.edges.push_back({.from = nodes_.at(link.first),
                             .to = nodes_.at(link.second),
                             .lines = {agents},
                             .isDashed = true,
                             .isMarked = isMarked(link),
                             .isDirected = false});
    }
  }

  const models::ExplicitModel& model_;
  const EvidenceMarks& marks_;
  std::map<models::ModelState, std::size_t> nodes_;
};

}  // namespace

std::size_t findShownResultIndex(const CheckResult& result) {
  for (const Verdict verdict : {Verdict::Fails, Verdict::Holds}) {
    for (std::size_t i = 0; i < result.results.size(); ++i) {
      if (result.results[i].verdict == verdict) return i;
    }
  }
  return 0;
}

DotGraph buildModelGraph(const models::ExplicitModel& model,
                         const std::map<std::string, Assignments>& valuations) {
  const EvidenceMarks noMarks;
  ModelGraphBuilder builder(model, noMarks, model.size());
  builder.addValuations(valuations);
  return std::move(builder.graph);
}

DotGraph buildEvidenceGraph(const models::ExplicitModel& model, const FormulaResult& result,
                            std::size_t maxStates) {
  const EvidenceMarks marks = collectEvidenceMarks(model, result);
  ModelGraphBuilder builder(model, marks, maxStates);
  for (const std::string& name : result.states) {
    DotGraph::Node* node = builder.findNode(model.states.find(name).value_or(models::ModelState{}));
    if (node != nullptr) node->fill = DotGraph::Fill::Holds;
  }
  builder.addValuations(result.valuations);
  std::vector<std::string>& caption = builder.graph.caption;
  caption = {
      std::format("{} {}", result.formula, result.verdict == Verdict::Holds ? "holds" : "fails"),
      "green: where it holds; orange: the evidence"};
  if (result.excerpt && !result.isExcerptWhole) {
    caption.emplace_back("only the states of the evidence are shown");
  } else if (model.size() > maxStates) {
    caption.push_back(std::format("only {} of the {} states are shown", builder.graph.nodes.size(),
                                  model.size()));
  }
  return std::move(builder.graph);
}

DotGraph buildDrawableEvidenceGraph(const models::ExplicitModel& model,
                                    const FormulaResult& result) {
  for (std::size_t states = std::min(model.size(), kMaxSvgNodes);; states /= 2) {
    if (DotGraph graph = buildEvidenceGraph(model, result, states); isDrawable(graph)) return graph;
  }
}

}  // namespace tactus::detail::render
