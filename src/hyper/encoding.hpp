// Encodes the data of all copies as BDD variables, and each instruction as a substitution.
//
// A state has the bits of the slice and the delayed signals that the formula reads. A round also
// has choices: the bits that a copy reads, the branch that it takes, and whether it stutters.
//
// If the formula reads a copy only with a delay, and another copy is shifted, the first is retimed:
// it buffers each choice for one round. The two then run in lockstep, so `EqualityAnalysis`
// applies.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bdd/manager.hpp"
#include "hyper/slice.hpp"

namespace tactus::detail::hyper {

// The transition of one copy. Variables that it does not assign keep their values.
struct Effect {
  using Choices = std::array<std::vector<bdd::BddVariable>, 2>;  // of each player

  Effect(bdd::Manager& manager, bdd::BddAssignments newValues, Choices choiceVariables = {});

  bdd::BddAssignments assignments;
  bdd::BddSubstitution substitution;
  bdd::Bdd condition{true};  // under which it goes to `next`
  Choices choices;
  std::array<bdd::Bdd, 2> choiceSets;
};

class Encoding {
 public:
  Encoding(const Program& program, const base::IdVector<CopyId, Copy>& copies,
           std::span<const Signal> signals, bdd::Manager& manager, base::Budget& budget);

  [[nodiscard]] bdd::Manager& getManager() const { return manager_; }
  [[nodiscard]] const Program& getProgram() const { return program_; }
  [[nodiscard]] const base::IdVector<CopyId, Copy>& getCopies() const { return copies_; }
  [[nodiscard]] const Slice& getSlice() const { return slice_; }
  [[nodiscard]] std::size_t getVariableCount() const { return variableCount_; }

  [[nodiscard]] bool isRetimed(CopyId copy) const { return controlVariables_[copy].isRetimed; }
  // The delay is relative to the copy's current step here, and to the formula's in
  // `getObservedVariable`.
  [[nodiscard]] bdd::BddVariable getVariable(Signal signal) const { return signals_.at(signal); }
  [[nodiscard]] bdd::Bdd makeLiteral(Signal signal) const {
    return manager_.makeLiteral(getVariable(signal));
  }
  [[nodiscard]] bdd::BddVariable getObservedVariable(Signal signal) const {
    return getVariable({signal.copy, signal.bit, signal.delay - (isRetimed(signal.copy) ? 1 : 0)});
  }
  // Returns nullopt for a bit outside the slice.
  [[nodiscard]] std::optional<bdd::BddVariable> findInputVariable(CopyId copy, BitId bit) const;
  [[nodiscard]] bdd::BddVariable getBranchVariable(CopyId copy) const {
    return controlVariables_[copy].branch;
  }
  [[nodiscard]] bdd::BddVariable getHoldVariable(CopyId copy) const {
    return controlVariables_[copy].hold;
  }

  const Effect& getEffect(CopyId copy, Pc pc);
  // For a round in which the scheduler holds the copy.
  const Effect& getHeldEffect(CopyId copy);

 private:
  struct ControlVariables {
    bool isRetimed;
    bdd::BddVariable branch;
    bdd::BddVariable hold;
  };

  [[nodiscard]] std::vector<bdd::BddVariable> listChoiceVariables(CopyId copy, Pc pc) const;
  [[nodiscard]] std::vector<bdd::Bdd> buildBdds(CopyId copy, const Cone& cone) const;
  [[nodiscard]] bdd::BddAssignments buildDelayAssignments(CopyId copy, bool isHeld) const;

  const Program& program_;
  const base::IdVector<CopyId, Copy>& copies_;
  bdd::Manager& manager_;
  Slice slice_;
  std::size_t variableCount_ = 0;
  base::IdVector<CopyId, ControlVariables> controlVariables_;
  std::map<Signal, bdd::BddVariable> signals_;
  std::map<Signal, bdd::BddVariable> inputs_;
  base::HashMap<bdd::BddVariable, bdd::BddVariable>
      choiceBuffers_;  // for each choice of a retimed copy
  base::IdVector<CopyId, std::vector<Signal>> delayedSignals_;
  base::HashMap<std::pair<CopyId, Pc>, std::unique_ptr<Effect>> effects_;
};

}  // namespace tactus::detail::hyper
