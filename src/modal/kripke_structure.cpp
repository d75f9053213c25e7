#include "modal/kripke_structure.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/evidence_too_large.hpp"
#include "base/scc.hpp"

namespace tactus::detail::modal {
namespace {

using Indices = std::vector<std::size_t>;
using Adjacency = std::vector<Indices>;

void requireStructureSize(std::size_t size, std::string_view unit) {
  if (size <= kMaxStructureSize) return;
  throw base::EvidenceTooLarge("it would have more than " + std::to_string(kMaxStructureSize) +
                               " " + std::string(unit));
}

class StructureBuilder {
 public:
  StructureBuilder(const logic::FormulaManager& formulas, const FormulaGraph& graph,
                   const WitnessGraph& witnesses, base::Budget& budget)
      : formulas_(formulas),
        graph_(graph),
        witnesses_(witnesses),
        budget_(budget),
        worldCount_(witnesses.trueAtoms.size()) {}

  models::ExplicitModel build() {
    for (std::size_t world = 0; world < worldCount_; ++world) states_.push_back({world, {}});
    for (const logic::AgentId agent :
         base::makeIdRange<logic::AgentId>(formulas_.getAgentCount())) {
      model_.addAgent(formulas_.getName(agent));
      // Without knowledge in the formula, agents distinguish all states.
      if (graph_.getRelationCount() == 1) continue;
      requireStructureSize(worldCount_ * (agentClasses_.size() + 1), "observations");
      const Indices& classes = agentClasses_.emplace_back(computeClasses({&agent, 1}));
      for (State& state : states_) state.observations.push_back(classes[state.world]);
    }
    for (const Relation relation : listDistributedRelations())
      separateClasses(graph_.getGroup(relation));
    addStates();
    addIndistinguishability();
    addTransitions();
    return std::move(model_);
  }

 private:
  // A copy of a world. An agent cannot distinguish states with the same observation.
  struct State {
    std::size_t world;
    Indices observations;  // by agent
  };

  // The edges along which `group` cannot distinguish, or the transitions if it is empty.
  [[nodiscard]] Adjacency collectEdges(std::span<const logic::AgentId> group,
                                       bool isSymmetric) const {
    Adjacency successors(worldCount_);
    for (const WitnessGraph::Edge& edge : witnesses_.edges) {
      budget_.poll();
      if (group.empty() ? edge.relation != kTransitions
                        : !base::isSubset(group, graph_.getGroup(edge.relation)))
        continue;
      successors[edge.source].push_back(edge.target);
      if (isSymmetric) successors[edge.target].push_back(edge.source);
    }
    return successors;
  }

  // For each world, its connected component under those edges.
  [[nodiscard]] Indices computeClasses(std::span<const logic::AgentId> group) const {
    base::Digraph digraph;
    for (const Indices& targets : collectEdges(group, true)) {
      for (const std::size_t target : targets) digraph.addEdge(target);
      digraph.finishVertex();
    }
    const base::SccDecomposition components(digraph);
    Indices classes;
    for (std::size_t world = 0; world < worldCount_; ++world)
      classes.push_back(components.getComponent(world));
    return classes;
  }

  // Two worlds on which each member agrees have the same colour iff the edges of `group` link them.
  [[nodiscard]] Indices computeColours(std::span<const logic::AgentId> group) const {
    const Indices groupClasses = computeClasses(group);
    std::map<Indices, std::map<std::size_t, std::size_t>> coloursByIntersection;
    Indices colours;
    for (std::size_t world = 0; world < worldCount_; ++world) {
      budget_.poll();
      Indices intersection;
      for (const logic::AgentId agent : group)
        intersection.push_back(agentClasses_[base::toIndex(agent)][world]);
      auto& known = coloursByIntersection[intersection];
      colours.push_back(known.try_emplace(groupClasses[world], known.size()).first->second);
    }
    return colours;
  }

  void separateClasses(std::span<const logic::AgentId> group) {
    const Indices colours = computeColours(group);
    const std::size_t colourCount = std::ranges::max(colours) + 1;
    if (colourCount == 1) return;
    // Each pair has a state, and the part of its colour that is not yet in a share.
    std::vector<std::pair<State, std::size_t>> copies;
    copies.reserve(states_.size());
    for (State& state : states_) copies.emplace_back(std::move(state), colours[state.world]);
    for (const logic::AgentId agent : group) {
      std::map<std::pair<std::size_t, std::size_t>, std::size_t> observations;
      for (const auto& [state, remainder] : std::exchange(copies, {})) {
        for (std::size_t share = 0; share < colourCount; ++share) {
          budget_.poll();
          if (agent == group.back() && share != remainder) continue;
          copies.emplace_back(state, (remainder + colourCount - share) % colourCount);
          requireStructureSize(copies.size() * agentClasses_.size(), "observations");
          std::size_t& observation = copies.back().first.observations[base::toIndex(agent)];
          observation =
              observations.try_emplace({observation, share}, observations.size()).first->second;
        }
      }
    }
    states_.clear();
    for (auto& [state, remainder] : copies) states_.push_back(std::move(state));
  }

  // The relations of `DK` with several agents. The group of a `CK` needs no intersection.
  [[nodiscard]] std::vector<Relation> listDistributedRelations() const {
    std::vector<Relation> relations;
    for (const Literal literal : base::makeIdRange<Literal>(2 * graph_.getNodeCount())) {
      if (graph_.getKind(literal) == Kind::Box &&
          graph_.getGroup(graph_.getRelation(literal)).size() > 1)
        relations.push_back(graph_.getRelation(literal));
    }
    base::makeSet(relations);
    return relations;
  }

  void addStates() {
    for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(formulas_.getAtomCount()))
      model_.addAtom(formulas_.getName(atom));
    for (const State& state : states_) {
      budget_.poll();
      const models::ModelState id = model_.states.intern("s" + std::to_string(model_.size()));
      for (const logic::AtomId atom : witnesses_.trueAtoms[state.world])
        model_.labels[atom].push_back(id);
    }
    model_.initial = {models::ModelState{0}};
  }

  void addIndistinguishability() {
    for (std::size_t agent = 0; agent < agentClasses_.size(); ++agent) {
      std::vector<models::ExplicitModel::StateList> classes(states_.size());
      for (std::size_t state = 0; state < states_.size(); ++state) {
        budget_.poll();
        classes[states_[state].observations[agent]].push_back(
            base::toId<models::ModelState>(state));
      }
      std::erase_if(classes, [](const auto& members) { return members.size() < 2; });
      std::ranges::sort(classes);
      model_.indistinguishable[base::toId<logic::AgentId>(agent)] = std::move(classes);
    }
  }

  // The worlds that `source` reaches by one edge or, in transitive frames, by several.
  [[nodiscard]] Indices listSuccessors(const Adjacency& edges, std::size_t source) const {
    const logic::FrameInfo& frames = graph_.getFrames(kTransitions);
    Indices successors;
    base::HashSet<std::size_t> visited;
    const auto visitEdges = [&](std::size_t world) {
      for (const std::size_t target : edges[world]) {
        budget_.poll();
        if (visited.insert(target).second) successors.push_back(target);
      }
    };
    visitEdges(source);
    for (std::size_t next = 0; frames.isTransitive && next < successors.size();)
      visitEdges(successors[next++]);
    if (frames.isReflexive) successors.push_back(source);
    base::makeSet(successors);
    return successors;
  }

  void addTransitions() {
    const logic::FrameInfo& frames = graph_.getFrames(kTransitions);
    const Adjacency edges = collectEdges({}, frames.isSymmetric || frames.isEuclidean);
    // In KD45, a world that is no witness need not satisfy the operands of its boxes.
    std::vector<bool> isAccessible(worldCount_, frames.isReflexive);
    for (const WitnessGraph::Edge& edge : witnesses_.edges) {
      if (edge.relation == kTransitions) isAccessible[edge.target] = true;
    }
    std::vector<models::ExplicitModel::StateList> copies(worldCount_);
    for (std::size_t state = 0; state < states_.size(); ++state)
      copies[states_[state].world].push_back(base::toId<models::ModelState>(state));
    std::vector<models::Transition> transitions;
    for (std::size_t source = 0; source < worldCount_; ++source) {
      for (const std::size_t target : listSuccessors(edges, source)) {
        if (!isAccessible[target]) continue;
        for (const models::ModelState from : copies[source]) {
          for (const models::ModelState to : copies[target]) transitions.push_back({from, to});
          requireStructureSize(transitions.size(), "transitions");
        }
      }
    }
    model_.transitions = models::TransitionRelation(states_.size(), transitions, budget_);
  }

  const logic::FormulaManager& formulas_;
  const FormulaGraph& graph_;
  const WitnessGraph& witnesses_;
  base::Budget& budget_;
  std::size_t worldCount_;
  std::vector<Indices> agentClasses_;  // by agent and world
  std::vector<State> states_;
  models::ExplicitModel model_;
};

}  // namespace

models::ExplicitModel buildKripkeStructure(const logic::FormulaManager& formulas,
                                           const FormulaGraph& graph, const WitnessGraph& witnesses,
                                           base::Budget& budget) {
  return StructureBuilder(formulas, graph, witnesses, budget).build();
}

}  // namespace tactus::detail::modal
