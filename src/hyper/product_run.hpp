// Runs all copies of a program in the interpreter, with the monitor of the formula beside them. It
// replays the counterexamples of the SAT engines, and is also their random simulation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "hyper/formula_monitor.hpp"
#include "hyper/interpreter.hpp"
#include "hyper/slice.hpp"

namespace tactus::detail::hyper {

struct ChoicePoint {
  CopyId copy;
  Pc pc;
  BitId bit;  // also `kBranchBit` or `kHeldBit`
  std::size_t stepIndex;
  std::size_t blockIndex;
  std::size_t publicReadCount;  // of this copy, so far
};

struct RunScript {
  std::function<bool(const ChoicePoint&)> getChoice;
  std::size_t maxSteps = SIZE_MAX;
  std::size_t maxBlocks = SIZE_MAX;
};

class ProductRun {
 public:
  ProductRun(const HyperFormula& formula, const FormulaMonitor& monitor, const Slice& slice,
             ConeCache& cones, base::Budget& budget);

  // Returns whether the run violates the formula. If so, it fills `play`, unless that is null.
  bool execute(const RunScript& script, HyperPlay* play);

  [[nodiscard]] bool hasEnteredOddComponent() const { return hasEnteredOddComponent_; }
  [[nodiscard]] std::uint64_t getTickCount() const;

 private:
  [[nodiscard]] std::vector<Pc> listPcs() const;
  // Returns whether a signal of the formula may have changed.
  bool stepCopy(CopyId copy, const RunScript& script, HyperPlay* play);
  void readState(bool hasChanged, HyperPlay* play);
  // The index of the last earlier state with the same configuration.
  std::optional<std::size_t> recordConfiguration();

  const Program& program_;
  const HyperFormula& formula_;
  const FormulaMonitor& monitor_;
  const Slice& slice_;
  base::Budget& budget_;
  MonitorRun monitorRun_;
  std::vector<Interpreter> interpreters_;
  std::vector<std::size_t> publicReadCounts_;
  std::vector<bool> isHeld_;
  std::vector<bool> isObserved_;  // by word
  base::HashMap<std::vector<bool>, std::size_t, std::hash<std::vector<bool>>> stateIndices_;
  std::size_t stepIndex_ = 0;
  std::size_t blockIndex_ = 0;
  bool hasEnteredOddComponent_ = false;
  std::uint64_t visitCount_ = 0;
};

// Choices by hashing, in which the nth READL of each copy reads the same value.
RunScript makeRandomScript(const Program& program, std::uint64_t seed, std::size_t maxSteps);

}  // namespace tactus::detail::hyper
