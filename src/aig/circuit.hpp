// A sequential circuit: an and-inverter graph with named inputs, latches and outputs, and the
// properties of AIGER 1.9. In each step, the outputs and the latches' next values are functions of
// the inputs and the latches' current values. An empty name means that the signal has none.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "aig/graph.hpp"

namespace tactus::detail::aig {

struct Signal {
  Literal literal = Literal::False;
  std::string name = {};
};

enum class ResetValue : std::uint8_t { Zero, One, Uninitialized };

struct Latch {
  Literal literal = Literal::False;  // the current value
  Literal next = Literal::False;
  ResetValue reset = ResetValue::Zero;
  std::string name = {};
};

// A run is a counterexample if each of `literals` is true infinitely often.
struct JusticeProperty {
  std::vector<Literal> literals;
  std::string name = {};
};

struct Circuit {
  Literal addInput(std::string name) {
    return inputs.emplace_back(graph.createVariable(), std::move(name)).literal;
  }
  // Returns the current value. The caller sets `next` in `latches`.
  Literal addLatch(ResetValue reset = ResetValue::Zero, std::string name = {}) {
    return latches.emplace_back(graph.createVariable(), Literal::False, reset, std::move(name))
        .literal;
  }

  // The latches' next values, then the outputs, then the literals of the properties.
  [[nodiscard]] std::vector<Literal> listRoots() const;
  // Excludes the gates that no root uses.
  [[nodiscard]] std::size_t countGates() const { return graph.listGates(listRoots()).size(); }

  Graph graph;
  std::vector<Signal> inputs;
  std::vector<Latch> latches;
  std::vector<Signal> outputs;
  std::vector<Signal> badStates;
  std::vector<Signal> constraints;  // assumed in every step
  std::vector<JusticeProperty> justice;
  std::vector<Signal> fairness;  // assumed infinitely often
};

// The inputs and latches on which `roots` depend in any number of steps, in the order in which a
// depth-first search meets them. That is a good variable order for BDDs.
std::vector<NodeId> computeConeOfInfluence(const Circuit& circuit, std::span<const Literal> roots);

// A latch that is kept though no output depends on it has the next value false.
enum class UnusedLatches : std::uint8_t { Removed, Kept };

// A copy of `circuit` without its properties and latch names, and without the gates that no output
// depends on. Its nodes are the inputs, then the latches, then the gates. A latch that resets to
// one is complemented, and resets to zero.
Circuit sweepCircuit(const Circuit& circuit, UnusedLatches unusedLatches = UnusedLatches::Removed);

}  // namespace tactus::detail::aig
