#include "hyper/game.hpp"

#include <utility>

#include "aig/aig_to_bdd.hpp"
#include "automata/translator.hpp"

namespace tactus::detail::hyper {

// One combination of branches and stuttering choices, for a prefix of the copies.
struct HyperGame::BranchCombination {
  bdd::Bdd guard{true};
  std::uint32_t heldMask = 0;
  std::uint32_t takenMask = 0;  // a bit for each copy that goes to `next`
  std::vector<Pc> pcs = {};
};

template <class Visit>
void HyperGame::forEachChoice(const Location& location, Visit visit) {
  for (const CopyId id : base::makeIdRange<CopyId>(location.pcs.size())) {
    const Copy& copy = encoding_.getCopies()[id];
    const Effect& effect = encoding_.getEffect(id, location.pcs[base::toIndex(id)]);
    for (std::size_t player = 0; player < effect.choices.size(); ++player)
      visit(player, std::span(effect.choices[player]), effect.choiceSets[player]);
    if (copy.mode != Copy::Mode::Stutter) continue;
    const bdd::BddVariable hold = encoding_.getHoldVariable(id);
    visit(2 + base::toIndex(copy.getPlayer(ProgramAgent::Scheduler)), std::span(&hold, 1),
          encoding_.getManager().makeLiteral(hold));
  }
}

HyperGame::HyperGame(const Program& program, HyperFormula& formula, bdd::Manager& manager,
                     base::Budget& budget, const std::function<void()>& onExpansion)
    : budget_(budget),
      abstraction_(formula, formula.body, budget),
      encoding_(program, formula.copies, abstraction_.getSignals(), manager, budget),
      equalities_(encoding_),
      locations_(kSinks.size(), {automata::kNoState, {}, {}}) {
  buildAutomaton(manager);
  std::vector<Pc> pcs;
  for (const CopyId copy : formula.copies.getIds()) {
    const bool startsShifted =
        formula.copies[copy].mode == Copy::Mode::Shift || encoding_.isRetimed(copy);
    pcs.push_back(startsShifted ? program.shift : program.code[program.shift].next);
  }
  initial_ = addLocation(automata::kInitialState, pcs, equalities_.buildAllEqual());
  while (!worklist_.empty()) {
    std::vector<games::LocationId> round = std::exchange(worklist_, {});
    base::makeSet(round);
    for (const games::LocationId id : round) {
      budget.poll();
      if (onExpansion) onExpansion();
      const Location& old = locations_[id];
      std::vector<Location::AutomatonEdge> automatonEdges =
          computeEdges({old.state, old.pcs, old.invariant});
      locations_[id].automatonEdges = std::move(automatonEdges);
    }
  }
  for (const Location& location : locations_) {
    forEachChoice(location, [&](std::size_t stage, auto variables, const bdd::Bdd& /*set*/) {
      if (!variables.empty()) hasChoice_[base::toIndex(getStagePlayer(stage))] = true;
    });
  }
}

void HyperGame::buildAutomaton(bdd::Manager& manager) {
  automata::Translator translation(abstraction_.getFormulas(), abstraction_.getRoot(), manager,
                                   budget_);
  automaton_ = translation.buildParity();
  aig::Graph graph;
  base::HashMap<aig::NodeId, bdd::BddVariable> variables;
  const std::vector<aig::Literal> literals = abstraction_.buildLetters(graph, [&](Signal signal) {
    const aig::Literal leaf = graph.createVariable();
    variables.emplace(aig::getNode(leaf), encoding_.getObservedVariable(signal));
    return leaf;
  });
  const std::vector<bdd::Bdd> letters = aig::buildBdds(
      graph, literals, [&](aig::NodeId node) { return manager.makeLiteral(variables.at(node)); });
  bdd::BddAssignments letterDefinitions;
  for (const auto& [variable, letter] : translation.getDictionary().getAtoms())
    letterDefinitions.emplace_back(variable, letters[base::toIndex(letter)]);
  const bdd::BddSubstitution substituteLetters(manager, letterDefinitions);
  for (automata::SymbolicState& state : automaton_) {
    for (automata::SymbolicEdge& edge : state.edges) edge.label = substituteLetters(edge.label);
  }
  automaton_ = automata::buildQuotient(automaton_, automata::makeIdentityMap(automaton_));
  for (const automata::AutomatonState state : automaton_.getIds()) {
    const std::vector<automata::SymbolicEdge>& edges = automaton_[state].edges;
    const bool isSink = edges.size() == 1 && edges[0].target == state;
    sinkWinners_.add(isSink ? std::optional(games::getFavouredPlayer(edges[0].priority))
                            : std::nullopt);
    for (const automata::SymbolicEdge& edge : edges) {
      if (!labelInvariants_.contains(edge.label.getId()))
        labelInvariants_[edge.label.getId()] = equalities_.extractEqualities(edge.label);
    }
  }
}

games::LocationId HyperGame::addLocation(automata::AutomatonState state, std::span<const Pc> pcs,
                                         EqualityInvariant invariant) {
  if (const std::optional<games::Player> winner = sinkWinners_[state]) return getSink(*winner);
  const PcTupleId pcTuple = pcTuples_.intern(pcs);
  const auto [entry, isNew] = locationIds_.try_emplace(std::pair(state, pcTuple));
  if (isNew) {
    budget_.countExplored();
    entry->second = locations_.add({state, pcTuples_[pcTuple], invariant});
  }
  EqualityInvariant& current = locations_[entry->second].invariant;
  const EqualityInvariant weakened = equalities_.disjoin(current, invariant);
  if (std::exchange(current, weakened) != weakened || isNew) worklist_.push_back(entry->second);
  return entry->second;
}

std::vector<Location::AutomatonEdge> HyperGame::computeEdges(const Location& location) {
  std::vector<Location::AutomatonEdge> automatonEdges;
  for (const automata::SymbolicEdge& edge : automaton_[location.state].edges) {
    bdd::Bdd label = equalities_.substituteRepresentatives(edge.label, location.invariant);
    if (label.isFalse()) continue;
    std::vector<Location::Move>& moves =
        automatonEdges.emplace_back(Location::AutomatonEdge{std::move(label), edge.priority, {}})
            .moves;
    if (const std::optional<games::Player> winner = sinkWinners_[edge.target]) {
      moves.push_back({bdd::Bdd(true), 0, getSink(*winner)});
      continue;
    }
    const EqualityInvariant invariant = equalities_.propagateInputs(
        equalities_.conjoin(location.invariant, labelInvariants_.at(edge.label.getId())),
        location.pcs);
    for (BranchCombination& combination : enumerateBranches(location.pcs, invariant)) {
      const games::LocationId target = addLocation(
          edge.target, combination.pcs,
          equalities_.computePostcondition(invariant, location.pcs, combination.heldMask));
      moves.push_back({std::move(combination.guard), combination.heldMask, target});
    }
  }
  return automatonEdges;
}

std::vector<HyperGame::BranchCombination> HyperGame::enumerateBranches(
    std::span<const Pc> pcs, EqualityInvariant invariant) {
  std::vector<BranchCombination> combinations(1);
  for (std::size_t index = 0; index < pcs.size(); ++index) {
    const auto copy = base::toId<CopyId>(index);
    const std::uint32_t bit = 1U << index;
    const Instruction& instruction = encoding_.getProgram().code[pcs[index]];
    const bdd::Bdd& condition = encoding_.getEffect(copy, pcs[index]).condition;
    const bdd::Bdd isHeld =
        encoding_.getCopies()[copy].mode == Copy::Mode::Stutter
            ? encoding_.getManager().makeLiteral(encoding_.getHoldVariable(copy))
            : bdd::Bdd();
    std::uint32_t lockstepMask = 0;
    for (std::size_t earlier = 0; earlier < index && instruction.isBranch(); ++earlier) {
      if (equalities_.areInLockstep(invariant, pcs, earlier, index)) lockstepMask |= 1U << earlier;
    }
    for (const BranchCombination& combination : std::exchange(combinations, {})) {
      const auto extend = [&](const bdd::Bdd& guard, std::uint32_t heldMask,
                              std::uint32_t takenMask, Pc pc) {
        budget_.poll();
        if (guard.isFalse()) return;
        combinations.push_back({guard, combination.heldMask | heldMask,
                                combination.takenMask | takenMask, combination.pcs});
        combinations.back().pcs.push_back(pc);
      };
      // A copy in lockstep with an earlier one that is not held takes the same branch.
      const std::uint32_t lockstepCopies = lockstepMask & ~combination.heldMask;
      const bdd::Bdd takesNext =
          lockstepCopies == 0 ? condition : bdd::Bdd((combination.takenMask & lockstepCopies) != 0);
      extend(combination.guard & isHeld, bit, 0, pcs[index]);
      extend((combination.guard - isHeld) & takesNext, 0, bit, instruction.next);
      extend(combination.guard - isHeld - takesNext, 0, 0, instruction.otherwise);
    }
  }
  return combinations;
}

std::array<std::vector<bdd::BddVariable>, kStages> HyperGame::listChoices(
    games::LocationId location) {
  std::array<std::vector<bdd::BddVariable>, kStages> choices;
  forEachChoice(locations_[location],
                [&](std::size_t stage, auto variables, const bdd::Bdd& /*set*/) {
                  base::append(choices[stage], variables);
                });
  return choices;
}

const Effect& HyperGame::getEffect(const Location& location, const Location::Move& move,
                                   CopyId copy) {
  const bool isHeld = ((move.heldMask >> base::toIndex(copy)) & 1U) != 0;
  return isHeld ? encoding_.getHeldEffect(copy)
                : encoding_.getEffect(copy, location.pcs[base::toIndex(copy)]);
}

// The copies share no variable, so the preimage is one substitution after another.
bdd::Bdd HyperGame::computePreimage(const Location& location,
                                    const Location::AutomatonEdge& automatonEdge,
                                    const games::PositionSet& set) {
  bdd::Bdd result;
  for (const Location::Move& move : automatonEdge.moves) {
    bdd::Bdd before = set(move.target);
    for (std::size_t copy = 0; copy < location.pcs.size() && !before.isConstant(); ++copy)
      before = getEffect(location, move, base::toId<CopyId>(copy)).substitution(before);
    result |= move.guard & before;
  }
  return result;
}

std::vector<games::SemiSymbolicGame::Round> HyperGame::listRounds(
    games::LocationId location) const {
  std::vector<Round> rounds;
  for (const Location::AutomatonEdge& automatonEdge : locations_[location].automatonEdges) {
    rounds.push_back({automatonEdge.label, automatonEdge.priority, {}});
    for (const Location::Move& move : automatonEdge.moves)
      rounds.back().targets.push_back(move.target);
  }
  return rounds;
}

bdd::Bdd HyperGame::computeControllablePredecessor(games::LocationId id, games::Player player,
                                                   const games::PositionSet& set) {
  const Location& location = locations_[id];
  std::array<bdd::Bdd, kStages> chosen;
  chosen.fill(bdd::Bdd(true));
  forEachChoice(location, [&](std::size_t stage, auto /*variables*/, const bdd::Bdd& variables) {
    chosen[stage] &= variables;
  });
  bdd::Bdd result;
  for (const Location::AutomatonEdge& automatonEdge : location.automatonEdges) {
    bdd::Bdd forced = computePreimage(location, automatonEdge, set);
    for (std::size_t stage = kStages; stage-- > 0;)
      forced = getStagePlayer(stage) == player ? forced.exists(chosen[stage])
                                               : forced.forAll(chosen[stage]);
    result |=
        automatonEdge.label & equalities_.substituteRepresentatives(forced, location.invariant);
  }
  return result;
}

}  // namespace tactus::detail::hyper
