// Builds the BDDs of literals of an and-inverter graph.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "aig/graph.hpp"
#include "bdd/bdd.hpp"

namespace tactus::detail::aig {

// The BDD of each of `roots`. A gate's BDD is released after its last fanout.
std::vector<bdd::Bdd> buildBdds(const Graph& graph, std::span<const Literal> roots,
                                const std::function<bdd::Bdd(NodeId)>& getVariableBdd);

}  // namespace tactus::detail::aig
