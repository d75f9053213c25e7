// Builds the self-composition of a program (Barthe, D'Argenio and Rezk, "Secure information flow by
// self-composition") and its formula's monitor as one sequential circuit.
//
// A location is a state of the monitor with an instruction for each copy. Symbolic execution visits
// the locations in topological order, and merges the paths that meet. Only a back edge ends a
// block, which is one step of the circuit (Beyer et al., "Software model checking via large-block
// encoding"). Three things make the copies share their gates:
//
// - An equality that an edge of the monitor assumes, as of the public inputs, is substituted.
// - A cut, the start of a block, has one latch word for each class of equal words. The classes
//   start optimistic, and each round of execution refines them, until they are inductive.
// - Optionally, a large function such as a multiplier is uninterpreted: new inputs, which are the
//   same for the same operands. The circuit then has more runs than the program.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "hyper/formula_monitor.hpp"
#include "hyper/slice.hpp"

namespace tactus::detail::hyper {

// Whether a step from the instructions `before` to `after` ends a block. Within a block, no copy
// executes an instruction other than `Halt` twice.
bool endsBlock(const Program& program, const base::IdVector<CopyId, Copy>& copies,
               std::span<const Pc> before, std::span<const Pc> after);

class ProductBuilder {
 public:
  struct Mode {
    std::size_t abstractionRatio;  // see "hyper.abstraction-ratio"; 0 interprets all functions
    bool seeksLassos = false;      // otherwise a step into an odd component is bad
  };

  ProductBuilder(const Program& program, const base::IdVector<CopyId, Copy>& copies,
                 const FormulaMonitor& monitor, const Slice& slice, Mode mode,
                 base::Budget& budget);

  // Executes one location, or ends a round.
  void advance();
  [[nodiscard]] bool isComplete() const { return isComplete_; }
  [[nodiscard]] bool isAbstract() const { return isAbstract_; }
  [[nodiscard]] bool mayBeViolated() const;
  // Before it is complete, the problem has only some of the runs.
  aig::SafetyProblem buildProblem();
  // The input for what `copy` chooses for `bit` at `pc`, or false. `bit` may be a pseudo-bit.
  [[nodiscard]] aig::Literal findChoice(CopyId copy, Pc pc, BitId bit) const;

  [[nodiscard]] std::size_t getLocationCount() const { return locationCount_; }
  [[nodiscard]] std::uint64_t getTickCount() const;
  [[nodiscard]] std::uint64_t estimateBytes() const;

 private:
  enum class ValueId : std::uint32_t {};
  enum class CallId : std::uint32_t {};
  // A value for each word of the slice in each copy, and then one for the monitor's latches.
  using Memory = std::vector<ValueId>;

  struct ProductLocation {
    std::size_t pcSum;  // it increases within a block
    std::vector<Pc> pcs;
    automata::AutomatonState state;

    auto operator<=>(const ProductLocation&) const = default;
  };
  // The paths to one location. `memory` is valid where `guard` holds.
  struct Path {
    aig::Literal guard;
    Memory memory;
  };
  using Paths = std::map<ProductLocation, Path>;
  struct Cut {
    std::size_t code;
    Memory start;  // each value is a constant, or the latches of the first slot of its class
  };
  // A step of the copies so far.
  struct PartialStep {
    Path path;
    std::vector<Pc> pcs = {};
    std::uint32_t heldMask = 0;
  };

  ValueId internValue(std::span<const aig::Literal> bits);
  [[nodiscard]] std::size_t getSlot(CopyId copy, WordId word) const {
    return base::toIndex(copy) * sliceWordCount_ + wordSlots_[word];
  }
  ValueId getChoices(CopyId copy, Pc pc);
  ValueId evaluateCone(const Cone& cone, CopyId copy, Pc pc, const Memory& memory);
  // The conditions of the edges of `state`, and then the next values of the monitor's latches.
  ValueId evaluateMonitor(automata::AutomatonState state, const PartialStep& step);
  void substituteEqualities(aig::Literal condition, Memory& memory);
  void mergePath(Paths& paths, ProductLocation location, Path path);

  void stepCopy(PartialStep step, CopyId copy, Pc pc, std::vector<PartialStep>& successors);
  void stepMonitor(const PartialStep& step, automata::AutomatonState state, aig::Literal guard,
                   Paths& paths);
  void beginRound();
  void endRound();
  // The most precise start of a cut that covers both `start` and `arrival`.
  Memory widenStart(const Memory& start, const Memory& arrival);

  const Program& program_;
  const base::IdVector<CopyId, Copy>& copies_;
  const FormulaMonitor& monitor_;
  const Slice& slice_;
  Mode mode_;
  base::Budget& budget_;

  aig::Circuit circuit_;
  aig::NodeMap programImages_;
  aig::NodeMap monitorImages_;
  std::map<automata::AutomatonState, std::vector<aig::NodeId>> monitorGates_;
  base::SequenceTable<ValueId, aig::Literal> values_;
  base::SequenceTable<CallId, std::uint32_t> calls_;  // a function with its operands
  base::IdVector<CallId, ValueId> results_;
  base::IdVector<WordId, std::size_t> wordSlots_;
  std::size_t sliceWordCount_ = 0;
  std::vector<std::size_t> observedSlots_;
  Memory initialMemory_;
  std::map<std::pair<CopyId, Pc>, ValueId> choices_;
  base::IdVector<CopyId, aig::Literal> holdChoices_;

  std::map<ProductLocation, Cut> cuts_;
  StateCode cutCode_;  // 0 is the initial block
  // By slot, its latches and the index of the first.
  std::map<std::size_t, std::pair<ValueId, std::size_t>> latchWords_;

  // Of the current round.
  Paths pending_;
  Paths arrivals_;  // at cuts
  aig::Literal bad_ = aig::Literal::False;
  std::map<games::Priority, aig::Literal> priorities_;
  std::size_t locationCount_ = 0;

  bool isComplete_ = false;
  bool isAbstract_ = false;
  std::uint64_t visitCount_ = 0;  // of bits and gates
  std::uint64_t storedLiteralCount_ = 0;
};

}  // namespace tactus::detail::hyper
