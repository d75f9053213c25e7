// Monitors a trace, and finds the first step at which the verdict is conclusive.
//
// A conclusive verdict is final, so the satisfiability check runs only occasionally. The steps
// since the last check are buffered with checkpoints for a binary search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "monitor/active_states.hpp"
#include "monitor/prefix_classifier.hpp"
#include "monitor/step_block.hpp"

namespace tactus::detail::monitor {

class TraceMonitor {
 public:
  TraceMonitor(logic::FormulaManager& formulas, std::span<const logic::FormulaId> requirements,
               bool isFinite, PrefixClassifier& classifier, base::Budget& budget);

  // `slots` has the slot of each atom in `block`. It must stay valid, and be the same for all
  // blocks.
  void addBlock(StepBlock block, std::span<const std::size_t> slots);
  // Brings the getters up to date with all blocks so far.
  void updateVerdict();
  // Gives an open verdict on a finite trace its value for the end of the trace.
  void finishTrace();

  // Carrying pending windows from one block to the next takes time, so blocks are longer than
  // those.
  [[nodiscard]] std::size_t getBlockCapacity() const { return blockCapacity_; }

  [[nodiscard]] Verdict getVerdict() const { return verdict_; }
  [[nodiscard]] bool isFinished() const { return isFinished_; }
  [[nodiscard]] const ActiveStates& getActiveStates() const { return activeStates_; }
  // The first one. It is step 0 if the requirements alone give the verdict.
  [[nodiscard]] const StepSnapshot& getConclusiveStep() const { return conclusiveStep_; }

 private:
  struct Checkpoint {
    StepBlock block;
    ActiveStates statesBefore;
  };

  struct Transition {
    ActiveStates before;
    ActiveStates after;
    StepSnapshot snapshot;
  };

  // The first buffered step after which the monotone `predicate` holds, as it must after the last.
  Transition findFirstStep(const std::function<bool(const ActiveStates&)>& predicate) const;
  void findFirstConclusiveStep();

  logic::FormulaManager& formulas_;
  PrefixClassifier& classifier_;
  base::Budget& budget_;
  bool isFinite_;
  std::size_t blockCapacity_;
  ActiveStates activeStates_;
  std::span<const std::size_t> slots_;
  std::vector<Checkpoint> checkpoints_;
  std::size_t bufferedBytes_ = 0;
  std::uint64_t stepCount_ = 0;
  bool isVerdictCurrent_ = true;
  Verdict verdict_;
  StepSnapshot conclusiveStep_;
  bool isFinished_ = false;
};

}  // namespace tactus::detail::monitor
