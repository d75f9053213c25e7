// The self-composition of a circuit with the monitor of a formula, as a `SafetyProblem`.
//
// An input is shared if the formula holds once the copies differ in it. Latches that are then equal
// in two copies are merged, so only the logic that a secret can reach is duplicated.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "aig/latch_correspondence.hpp"
#include "hyper/named_circuit.hpp"

namespace tactus::detail::hyper {

class CircuitProduct {
 public:
  // Unless it `seeksLassos`, a step into an odd component of the monitor is bad.
  CircuitProduct(const NamedCircuit& source, const FormulaMonitor& monitor, std::size_t copyCount,
                 bool seeksLassos, base::Budget& budget);

  // The part of a trace of `problem` that is a trace of the source in `copy`.
  [[nodiscard]] aig::Trace projectTrace(const aig::Trace& trace, CopyId copy) const;

  aig::SafetyProblem problem;
  // The set of the source's inputs and latches that the formula or a constraint depends on.
  std::vector<aig::NodeId> cone;

 private:
  // By a variable of the source and a copy, an earlier copy in which it has the same value.
  using EqualCopies = std::map<std::pair<aig::NodeId, CopyId>, CopyId>;

  // What each edge of `states` assumes, unless it leads to the accepting sink.
  [[nodiscard]] EqualCopies findAssumedEqualities(
      std::span<const FormulaMonitor::State> states) const;
  [[nodiscard]] EqualCopies findSharedInputs() const;
  void addCopy(const EqualCopies& sharedInputs);
  void addMonitor();
  [[nodiscard]] aig::Literal getImage(CopyId copy, aig::Literal literal) const {
    return images_[base::toIndex(copy)][literal];
  }

  const NamedCircuit& source_;
  const FormulaMonitor& monitor_;
  bool seeksLassos_;
  bool endsAtSink_;  // each finite run of the source continues fairly
  base::HashMap<aig::NodeId, const aig::Latch*> latches_;  // of the source
  std::vector<aig::Literal> roots_;
  std::vector<aig::NodeMap> images_;  // by copy
  std::vector<aig::LatchPair> candidates_;
  std::map<games::Priority, aig::Literal> priorities_;
};

}  // namespace tactus::detail::hyper
