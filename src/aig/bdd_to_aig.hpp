// Converts incompletely specified functions from BDDs to few AND gates.
//
// Each function becomes the smallest of three circuits: a multiplexer for each node of its BDD, and
// the factored irredundant covers of the function and of its complement. Gates that earlier
// functions use cost nothing.
#pragma once

#include <span>
#include <vector>

#include "aig/graph.hpp"
#include "bdd/bdd.hpp"

namespace tactus::detail::aig {

// Any function f with `lower` <= f <= `upper`.
struct FunctionInterval {
  bdd::Bdd lower;
  bdd::Bdd upper;
};

// A literal of `graph` for each of `functions`. They share gates. `variableLiterals` is indexed by
// BDD variable, and must cover the functions' support.
std::vector<Literal> convertToAig(std::span<const FunctionInterval> functions,
                                  std::span<const Literal> variableLiterals, Graph& graph);

}  // namespace tactus::detail::aig
