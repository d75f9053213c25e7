// The game on BDDs in which two players set the atoms of an `EmersonLeiAutomaton` in each step, and
// Even wins the accepted words. A vertex is a valuation of the atoms and the latches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "automata/circuit_ordering.hpp"
#include "automata/emerson_lei_automaton.hpp"
#include "bdd/manager.hpp"
#include "bdd/reordering_policy.hpp"
#include "games/symbolic_arena.hpp"

namespace tactus::detail::automata {

class AutomatonGame {
 public:
  using Solution = games::EmersonLeiSolution<games::SymbolicArena>;
  struct Moves {
    bdd::Bdd evenCube;  // the variables that each player sets
    bdd::Bdd oddCube;
    bdd::Bdd legalOddMoves{true};  // requires `isEvenFirst`, unless it is true
    bool isEvenFirst = true;
  };

  AutomatonGame(const AutomatonGame&) = delete;
  AutomatonGame& operator=(const AutomatonGame&) = delete;
  virtual ~AutomatonGame() = default;

  // Whether Even wins, or nullopt after about `stepLimit` steps. The next call then resumes, with
  // the dominions found so far.
  std::optional<bool> solve(std::uint64_t stepLimit);
  // The BDD steps, plus a constant for each round, whose operations may all be cached.
  [[nodiscard]] std::uint64_t getStepCount() const;
  [[nodiscard]] bdd::Manager& getManager() { return manager_; }
  [[nodiscard]] const EmersonLeiAutomaton& getAutomaton() const { return automaton_; }
  // Of the latches, and of the atoms on which the automaton depends.
  [[nodiscard]] const base::HashMap<logic::FormulaId, bdd::BddVariable>& getVariables() const {
    return variables_;
  }

  // The rest requires that `solve` has returned a winner.
  [[nodiscard]] const Moves& getMoves() const { return moves_; }
  [[nodiscard]] const AutomatonBdds& getCircuit() const { return *circuit_; }
  [[nodiscard]] const Solution& getSolution() const { return *solution_; }
  [[nodiscard]] games::SymbolicArena& getArena() { return *arena_; }
  // The valuations from which each legal move of Odd leads into `set`.
  [[nodiscard]] bdd::Bdd computeSafeMoves(const bdd::Bdd& set) const;
  // The latch values at which Even can force a vertex in `set`.
  [[nodiscard]] bdd::Bdd computeForcingLatches(const bdd::Bdd& set) const;
  // The vertices from which every play is accepted, or none if that exceeds about `stepLimit`
  // steps.
  bdd::Bdd computeUniversalVertices(std::uint64_t stepLimit);

 protected:
  // `formulas` has the automaton's formulas, and must outlive the calls of `solve`. A sink latch
  // records, for example, a violated assumption. If there are at most `maxSinkCount`, the subgame
  // in which each is true is solved first, so that it is constant in the rest.
  AutomatonGame(EmersonLeiAutomaton automaton, const logic::FormulaManager& formulas,
                base::Budget& budget, std::size_t maxSinkCount = 0);

  // The constructor of a derived class calls this once.
  void createVariables(const std::vector<VariableBlock>& order);

 private:
  // Called within the step limit of `solve`.
  virtual Moves buildMoves() = 0;

  void buildSolver();
  // Runs `work`, unless that exceeds about `stepLimit` steps.
  void runWithStepLimit(std::uint64_t stepLimit, const std::function<void()>& work);
  void countRound();
  games::SymbolicArena::SetFunction preparePredecessor(const bdd::Bdd& won, const bdd::Bdd& open);
  // The latches that stay true once they are, and on which a colour depends.
  bdd::BddAssignments findSinkLatches();
  [[nodiscard]] bdd::Bdd computeEnterableVertices(
      const games::SymbolicArena::Subgame& subgame) const;
  [[nodiscard]] bool canForceFirstVertex(const bdd::Bdd& set) const;

  EmersonLeiAutomaton automaton_;
  const logic::FormulaManager& formulas_;
  std::size_t maxSinkCount_;
  bdd::Manager manager_;
  bdd::ReorderingPolicy reordering_{manager_};
  base::HashMap<logic::FormulaId, bdd::BddVariable> variables_;
  std::uint64_t roundCount_ = 0;
  std::uint64_t stepLimit_ = 0;
  Moves moves_;
  std::unique_ptr<AutomatonBdds> circuit_;
  std::unique_ptr<bdd::BddSubstitution> latchUpdate_;
  std::unique_ptr<games::SymbolicArena> arena_;
  std::unique_ptr<games::EmersonLeiSolver<games::SymbolicArena>> solver_;
  std::unique_ptr<const Solution> solution_;
};

}  // namespace tactus::detail::automata
