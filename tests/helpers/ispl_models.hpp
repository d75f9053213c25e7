// Small random ISPL models, each with the explicit state space that a reference interpreter
// computes.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "tactus/check.hpp"

namespace tactus::detail::test {

struct UnfoldedIspl {
  struct Move {
    Assignments actions;
    std::size_t target;
  };

  std::string ispl;                   // with the agents Environment, a and b, and the atoms p and q
  std::vector<Assignments> states;    // the reachable ones
  std::size_t initialStateCount = 0;  // they are first in `states`
  std::vector<std::vector<Move>> moves;
  bool canDeadlock = false;  // such states stutter here
  bool canOverflow = false;
  std::string json;  // in which the states are s0, s1, ...

  [[nodiscard]] std::size_t getStateIndex(const Assignments& state) const;
};

UnfoldedIspl generateIspl(bool withFairness);

}  // namespace tactus::detail::test
