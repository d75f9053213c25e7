// An and-inverter graph over the bits of a model's variables, in the current and the next state.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "aig/graph.hpp"
#include "base/interning.hpp"
#include "models/symbolic/encoding.hpp"

namespace tactus::detail::models {

struct Netlist {
  struct Leaf {
    VariableId variable;
    std::size_t bitIndex;
    TimeFrame frame;
  };

  [[nodiscard]] std::vector<bdd::Bdd> buildBdds(std::span<const aig::Literal> roots,
                                                const Encoding& encoding) const;

  aig::Graph graph;
  base::HashMap<aig::NodeId, Leaf> leaves;  // for each variable of the graph
};

}  // namespace tactus::detail::models
