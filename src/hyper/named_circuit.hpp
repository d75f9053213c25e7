// An AIGER circuit or an SMV model, as a sequential circuit whose signals have names.
//
// The symbols `key[0]` to `key[7]` of AIGER make one word `key`. Each name is changed so that a
// formula can contain it: `mem[2].tag` becomes `mem_2.tag`.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hyper/formula_monitor.hpp"
#include "hyper/variable_table.hpp"
#include "models/aiger/signal_names.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::hyper {

struct NamedCircuit : VariableTable {
  // An `Input` is free in each step, and a `Register` only in the first. A `StateVariable` of SMV
  // may be neither, and still differ between runs. A second name of a signal is `Derived`.
  enum class Role : std::uint8_t { Input, Register, StateVariable, Derived };

  // The bits of the signal `name`, or of all signals in that instance or array. Throws
  // `InputError`.
  [[nodiscard]] std::vector<BitId> findBits(std::string_view name, std::string_view role) const;

  aig::SafetyProblem problem;  // without a bad step
  base::IdVector<BitId, aig::Literal> literals;
  base::IdVector<BitId, Role> roles;
  base::IdVector<VariableId, std::string> sourceNames;
  std::optional<models::SignalNames> aigerNames;
  std::vector<BitId> defaultOutputs;
  std::vector<LiteralPair> fairness;  // if the first recurs, the second must
  bool isTotal = true;                // whether each finite run can continue
  std::vector<std::pair<aig::Literal, std::function<text::InputError()>>> errors;
};

bool isCircuitText(std::string_view text);

// Of the DEFINEs of SMV, it compiles those that are named `o` or in `mentions`. Throws
// `InputError`.
NamedCircuit readNamedCircuit(std::string_view text, std::string_view mentions,
                              base::Budget& budget);

}  // namespace tactus::detail::hyper
