#include "check/symbolic/region_automaton.hpp"

#include "automata/generalised.hpp"
#include "automata/simulation.hpp"
#include "check/latched_formula.hpp"

namespace tactus::detail::check {

namespace {

// With fewer atoms, there are too few valuations for a care set to help.
constexpr std::size_t kMinAtomsForCareSet = 6;
constexpr std::uint64_t kCareSetStepLimit = 200'000;

bdd::BddAssignments computeAtomRegions(const automata::BddDictionary& alphabet,
                                       logic::FormulaManager& formulas,
                                       const PathFormula<bdd::Bdd>& path,
                                       const LatchedFormula* latched = nullptr) {
  bdd::BddAssignments regions;
  for (const auto& [variable, atom] : alphabet.getAtoms()) {
    const logic::FormulaId letter = formulas.makeAtom(formulas.getName(atom));
    if (latched == nullptr || !latched->isAuxiliary(letter))
      regions.emplace_back(variable, path.evaluateProposition(letter));
  }
  return regions;
}

// The valuations of the atoms that occur in `states`, or all valuations if the step limit is
// exceeded.
bdd::Bdd computeCareSet(bdd::Manager& manager, bdd::Bdd states,
                        const bdd::BddAssignments& regions) {
  bdd::Bdd valuations(true);
  if (regions.size() < kMinAtomsForCareSet) return valuations;
  manager.runWithStepLimit(kCareSetStepLimit, [&] {
    std::vector<bdd::BddVariable> bits = states.computeSupport();
    for (const auto& [variable, region] : regions) {
      states -= manager.makeLiteral(variable) ^ region;
      bits = base::uniteSets(bits, region.computeSupport());
    }
    valuations = states.exists(manager.makeVariableSet(bits));
  });
  return valuations;
}

// The product with the latches, whose labels have no auxiliary atom.
automata::SymbolicAutomaton buildLatchProduct(automata::SymbolicAutomaton automaton,
                                              const LatchedFormula& latched,
                                              automata::BddDictionary& alphabet,
                                              logic::FormulaManager& formulas) {
  automaton = latched.getCircuit().buildProduct(std::move(automaton), alphabet);
  bdd::Bdd auxiliaryCube(true);
  for (const auto& [variable, atom] : alphabet.getAtoms()) {
    if (latched.isAuxiliary(formulas.makeAtom(formulas.getName(atom))))
      auxiliaryCube &= alphabet.makeLiteral(variable);
  }
  if (auxiliaryCube.isTrue()) return automaton;
  for (automata::SymbolicState& state : automaton) {
    for (automata::SymbolicEdge& edge : state.edges) edge.label = edge.label.exists(auxiliaryCube);
  }
  return automata::trimGeneralisedAutomaton(std::move(automaton), alphabet);
}

}  // namespace

bdd::BddSubstitution buildAtomSubstitution(const automata::BddDictionary& alphabet,
                                           logic::FormulaManager& formulas,
                                           const PathFormula<bdd::Bdd>& path) {
  return {alphabet.getManager(), computeAtomRegions(alphabet, formulas, path)};
}

RegionAutomaton::RegionAutomaton(const PathFormula<bdd::Bdd>& path, const bdd::Bdd& reachable,
                                 logic::FormulaManager& formulas, bdd::Manager& bddManager,
                                 base::Budget& budget) {
  constexpr std::size_t kUnlimited = ~std::size_t{0} / 2;
  automata::BddDictionary alphabet(formulas, bddManager, budget);
  StreettPathFormula<bdd::Bdd> split = extractStreettPairs(formulas, path);
  streettPairs = std::move(split.streettPairs);
  const LatchedFormula latched(formulas, split.rest.formula, budget);
  alphabet.registerFormula(latched.getFutureFormula());
  for (const automata::Latch& latch : latched.getCircuit().getLatches())
    alphabet.registerFormula(latch.next);
  const bdd::BddAssignments regions = computeAtomRegions(alphabet, formulas, path, &latched);
  alphabet.setCareSet(computeCareSet(bddManager, reachable, regions));
  const automata::SymbolicAutomaton automaton = automata::reduceBySimulation(
      buildLatchProduct(automata::buildGeneralisedAutomaton(formulas, latched.getFutureFormula(),
                                                            alphabet, kUnlimited, budget)
                            .value_or(automata::SymbolicAutomaton()),
                        latched, alphabet, formulas),
      budget);
  const bdd::BddSubstitution substitution(bddManager, regions);
  const auto buildGuard = [&](const bdd::Bdd& label) {
    return substitution(label.exists(alphabet.getPromiseCube()));
  };
  const base::SccDecomposition sccs(automata::buildDigraph(automaton));
  edges.resize(automaton.size());
  componentByState.resize(automaton.size());
  for (std::size_t c = 0; c < sccs.size(); ++c) {
    const automata::SccAcceptance acceptance(automaton, sccs, c, alphabet);
    components.push_back({{sccs.getMembers(c).begin(), sccs.getMembers(c).end()},
                          acceptance.canAccept,
                          acceptance.promises.size()});
    for (const std::size_t state : components.back().members) {
      componentByState[state] = c;
      for (const automata::SymbolicEdge& edge :
           automaton[base::toId<automata::AutomatonState>(state)].edges) {
        Edge& regionEdge =
            edges[state].emplace_back(Edge{base::toIndex(edge.target), buildGuard(edge.label)});
        if (sccs.getComponent(regionEdge.target) != c) continue;
        for (const bdd::BddVariable promise : acceptance.promises)
          regionEdge.fulfilmentGuards.push_back(
              buildGuard(edge.label - alphabet.makeLiteral(promise)));
      }
    }
  }
  if (const automata::AutomatonState state = automata::findUniversalState(automaton);
      state != automata::kNoState && streettPairs.empty())
    universalState = base::toIndex(state);
}

}  // namespace tactus::detail::check
