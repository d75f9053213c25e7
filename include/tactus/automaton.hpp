// The Büchi or parity automaton of an LTL formula, or its minimal DFA on finite traces.
//
//     const tactus::AutomatonResult result = tactus::automaton({.specification = {"G F p"}});
//     assert(result.automaton.states.size() == 2);
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tactus/limits.hpp"
#include "tactus/outcome.hpp"
#include "tactus/specification.hpp"

namespace tactus {

// A Boolean formula of two levels.
struct Condition {
  struct Literal {
    std::size_t atom;  // its index in the list of atoms
    bool value;
  };

  // A disjunction of conjunctions, or if `isConjunctive` a conjunction of disjunctions.
  std::vector<std::vector<Literal>> parts;
  bool isConjunctive = false;
};

// State 0 is initial.
struct Automaton {
  // A run of a Büchi automaton accepts if it visits accepting states infinitely often, and one of
  // a parity automaton if the least priority that it takes infinitely often is even. `Finite` is a
  // DFA, which accepts if the last edge of its run is accepting.
  enum class Acceptance : std::uint8_t { Buchi, Parity, Finite };

  struct Edge {
    std::size_t target;
    std::size_t label;  // its index in `labels`
    std::size_t priority;
    bool isAccepting = false;  // in a DFA
  };
  struct State {
    std::vector<Edge> edges;
    bool isAccepting = false;
  };

  std::string formula;
  Acceptance acceptance = Acceptance::Buchi;
  bool isDeterministic = false;
  std::vector<std::string> atoms;
  std::vector<Condition> labels;
  std::vector<State> states;
};

enum class AutomatonFormat : std::uint8_t { None, Hoa, Dot, Svg, Spin };

struct AutomatonRequest {
  Specification specification;
  // A parity automaton is deterministic and complete. A finite specification implies `Finite`.
  Automaton::Acceptance acceptance = Automaton::Acceptance::Buchi;
  AutomatonFormat format = AutomatonFormat::None;
  Limits limits = {};
};

struct AutomatonResult : Outcome {
  Automaton automaton;
  std::string text;  // in the format that was asked for, without a line end
};

// The verdict is `Done`, `Error` or `Unknown`.
AutomatonResult automaton(const AutomatonRequest& request);

// The states that runs can be in after those steps, each of which lists its true atoms.
std::vector<std::size_t> statesAfter(const Automaton& automaton,
                                     const std::vector<std::vector<std::string>>& steps);

}  // namespace tactus
