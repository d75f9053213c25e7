// A model as a sequential circuit, for the engines that use a SAT solver. Each bit of the state is
// a latch or an input, and each choice is made by inputs.
//
// It has the model's runs up to the first state in which an error condition holds.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "aig/bit_vector.hpp"
#include "aig/safety_problem.hpp"
#include "models/symbolic/variable.hpp"

namespace tactus::detail::models {

struct ModelCircuit {
  // See `ErrorCondition`.
  struct Error {
    aig::Literal condition;
    std::string message;
    std::string_view sourceSpan;
    std::string_view advisedField = {};
  };

  // Gives each variable that is not an action latches, which start within its domain and keep their
  // values. An action gets inputs.
  void addVariables(const VariableTable& variables);
  // Replaces the next values of the latches of `variable`.
  void setNextValue(VariableId variable, const aig::BitVector& next);

  aig::SafetyProblem problem;  // without a bad step
  base::IdVector<VariableId, aig::BitVector> bits;
  std::vector<aig::Literal> conditions;  // those given to `FrontEnd::buildCircuit`
  std::vector<Error> errors;
  aig::Literal isStuttering = aig::Literal::False;  // the state is a deadlock, and repeats
  bool isTotal = true;  // whether each state without an error has a successor
};

// A number from 0 to `maxValue` that new inputs of `graph` choose.
aig::BitVector createChoice(aig::Graph& graph, std::uint64_t maxValue);

}  // namespace tactus::detail::models
