// Small random models as plain tables, and a reference model checker that follows the definitions.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "logic/formula.hpp"

namespace tactus::detail::test {

using States = std::set<std::size_t>;

struct ReferenceModel {
  struct Move {
    std::map<std::string, std::string> actions;  // of both agents, a and b
    std::size_t target;
  };

  std::vector<std::set<std::string>> labels;
  std::vector<std::vector<Move>> moves;  // by state
  std::map<std::string, std::vector<std::size_t>>
      observations;                   // each agent's observation in each state
  std::vector<std::string> fairness;  // atoms
  std::string json;                   // with states s0, s1, ..., and guards that may omit an agent

  [[nodiscard]] bool hasEdge(std::size_t from, std::size_t to) const;
  // The successors of `state` under the partial joint action `actions`.
  [[nodiscard]] States getOutcomes(std::size_t state,
                                   const std::map<std::string, std::string>& actions) const;
};

ReferenceModel generateModel(bool withFairness);
std::size_t parseStateIndex(const std::string& state);

// Nested modal, epistemic and ATL formulas over p, q, a and b.
std::string generateAtlFormula(std::size_t size);
// The states that satisfy such a formula, by naive fixpoint iteration. Ignores fairness.
States evaluateNaively(const ReferenceModel& model, const logic::FormulaManager& formulas,
                       logic::FormulaId formula);

}  // namespace tactus::detail::test
