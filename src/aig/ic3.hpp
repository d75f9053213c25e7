// IC3 (Bradley, "SAT-based model checking without unrolling"), in the form of Eén, Mishchenko and
// Brayton ("Efficient implementation of property directed reachability"). A cube of states that
// lead to a bad step is a proof obligation. Either it has a predecessor in the frame below, or it
// generalises to a lemma. Generalisation also blocks the states that obstruct it (Hassan, Bradley
// and Somenzi, "Better generalization in IC3").
//
// Invariant: frame k, which is the lemmas of level k and above, contains the states that are
// reachable in k steps, and its successors are in frame k + 1. Frame 0 is the initial states. No
// frame below the last has a bad step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "aig/circuit_solver.hpp"
#include "aig/options.hpp"

namespace tactus::detail::aig {

class Ic3 {
 public:
  // The circuit of `problem` must list its inputs, and its latches must be the first nodes.
  Ic3(const SafetyProblem& problem, base::Budget& budget);

  // Handles one obligation, or propagates one lemma.
  SafetyEvidence advance();
  [[nodiscard]] std::uint64_t getTickCount() const { return tickCount_; }

 private:
  struct Lemma {
    explicit Lemma(Cube excluded);
    [[nodiscard]] bool subsumes(const Lemma& other) const;

    Cube cube;
    std::uint64_t signature = 0;  // a Bloom filter of the literals
  };
  struct Frame {
    std::vector<Lemma> lemmas;              // those that are not known to hold in the next frame
    std::unique_ptr<CircuitSolver> solver;  // of this frame and a transition; built on demand
    std::size_t callCount = 0;
    bool hasChanged = true;  // since its lemmas were last propagated
  };
  // With `trueInputs`, each state of `cube` moves into `successor`, or else has a bad step.
  struct Obligation {
    Cube cube;
    std::vector<NodeId> trueInputs;
    std::shared_ptr<Obligation> successor;

    ~Obligation();
  };

  [[nodiscard]] const Latch& getLatch(Literal literal) const {
    return problem_.circuit.latches[base::toIndex(getNode(literal)) - 1];
  }
  [[nodiscard]] Cube getNextLiterals(Cube cube) const;
  CircuitSolver& getSolver(std::size_t level);
  // Reads a model into `values_`.
  bool solve(CircuitSolver& solver, std::span<const Literal> assumptions,
             std::span<const Literal> excludedCube = {});
  bool intersectsInitial(const Cube& cube);
  // Whether `cube` has no predecessor outside it in the frame below `level`. If so, shrinks it.
  bool tryBlock(Cube& cube, std::size_t level);
  // The part of the state in `values_` that makes `targets` true under the inputs in `values_`.
  Cube liftState(std::vector<Literal> targets);
  Cube liftPredecessor(const Cube& cube);

  void generalise(Cube& cube, std::size_t level, bool blocksCtgs);
  bool tryBlockWithCtgs(Cube& cube, std::size_t level, const Cube& required);
  // Generalises the blocked `cube`, and adds it at the highest level possible, which it returns.
  std::size_t learnLemma(Cube cube, std::size_t level, bool blocksCtgs);
  // The frames below `firstLevel` must already exclude `cube`.
  void addLemma(const Cube& cube, std::size_t firstLevel, std::size_t level);
  // The highest level, from `level` on, of a lemma that subsumes `cube`.
  std::optional<std::size_t> findSubsumingLevel(const Cube& cube, std::size_t level);

  SafetyEvidence addObligation(Cube cube, std::size_t level, std::shared_ptr<Obligation> successor);
  SafetyEvidence findBadState();
  SafetyEvidence blockObligation();
  SafetyEvidence propagateLemma();

  const SafetyProblem& problem_;
  base::Budget& budget_;
  AigOptions options_;
  CircuitSolver initialSolver_;
  std::unique_ptr<CircuitSolver> badSolver_;  // of the last frame
  std::vector<Frame> frames_;
  // By level. The newest of the lowest level is next.
  std::vector<std::vector<std::shared_ptr<Obligation>>> obligations_;
  std::size_t propagatedLevel_ = 0;  // 0 unless lemmas are being propagated
  std::vector<Lemma> unpropagated_;
  Valuation values_;
  base::IdVector<NodeId, std::uint32_t> costs_;  // of lifting: about the latches that a node needs
  base::IdVector<NodeId, double> activities_;    // how much a latch occurs in recent lemmas
  double activityIncrement_ = 1;
  int conflictLimit_;
  std::uint64_t tickCount_ = 0;
};

}  // namespace tactus::detail::aig
