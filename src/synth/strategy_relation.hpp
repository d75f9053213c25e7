// The controller's winning strategy as a nondeterministic circuit, in a BDD manager of its own.
//
// Its latches are those of the automaton, and a binary code for the strategy's memory. Values of
// the memory are enumerated on demand, each with the reachable values of the automaton's latches.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "bdd/image_computation.hpp"
#include "bdd/manager.hpp"
#include "bdd/reordering_policy.hpp"
#include "synth/synthesis_game.hpp"

namespace tactus::detail::synth {

struct StrategyLatch {
  bdd::BddVariable variable;
  bdd::Bdd next;
  bool initialValue = false;
};

// Maps a set of values of `latches` and of the signals to the next values of `latches`. The
// variable after that of a latch must be unused.
class LatchImage {
 public:
  LatchImage(bdd::Manager& manager, const std::vector<StrategyLatch>& latches);

  bdd::Bdd operator()(const bdd::Bdd& set) { return renaming_(image_(set)); }

 private:
  bdd::ImageComputation image_;
  bdd::BddSubstitution renaming_;
};

struct StrategyRelation {
  // `game` must be realizable. Throws `EvidenceTooLarge`.
  StrategyRelation(SynthesisGame& game, base::Budget& budget);

  [[nodiscard]] bdd::Bdd buildInitialCube();

  bdd::Manager manager;
  std::optional<bdd::ReorderingPolicy> reordering;
  std::vector<SynthesisGame::Signal> inputs;
  std::vector<SynthesisGame::Signal> outputs;
  std::vector<StrategyLatch> latches;
  // The permitted outputs, for the inputs and each reachable value of the latches. It is false for
  // the other values.
  bdd::Bdd moves;
  // The steps after which every continuation wins. They have no successor.
  bdd::Bdd finalSteps;
};

}  // namespace tactus::detail::synth
