// Executes one copy of a program on concrete values of all its bits. All evidence comes from it.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "hyper/cone_cache.hpp"
#include "hyper/hyper_formula.hpp"
#include "tactus/hyper.hpp"

namespace tactus::detail::hyper {

class Interpreter {
 public:
  // The value that the agent chooses for a bit of the current instruction, or for `kBranchBit`.
  using GetChoice = std::function<bool(BitId)>;

  Interpreter(ConeCache& cones, Copy::Mode mode);

  [[nodiscard]] Pc getPc() const { return pc_; }
  [[nodiscard]] bool getBit(BitId bit) const { return memory_[base::toIndex(bit)]; }
  // A measure of its work so far.
  [[nodiscard]] std::uint64_t getEvaluatedNodeCount() const { return evaluatedNodeCount_; }

  // In the current state.
  Bits evaluateWord(std::span<const aig::Literal> word, const GetChoice& getChoice);
  // What the current instruction will do.
  HyperPlay::Step describeStep(const GetChoice& getChoice);
  void executeStep(const GetChoice& getChoice);

  // The variables that `signals` read in `copy`, with their current values.
  [[nodiscard]] std::vector<std::pair<std::string, Bits>> listObservedValues(
      const base::IdVector<logic::AtomId, Signal>& signals, CopyId copy) const;

 private:
  ConeCache& cones_;
  const Program& program_;
  Pc pc_;
  Bits memory_;
  base::IdVector<aig::NodeId, std::uint8_t> values_;
  std::uint64_t evaluatedNodeCount_ = 0;
};

// In decimal, or as "2^64 or more".
std::string formatIndex(const Bits& index);

}  // namespace tactus::detail::hyper
