// A HyperATL* formula: quantifiers that each run a copy of the program, and LTL about the copies.
#pragma once

#include <algorithm>
#include <bitset>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "games/parity.hpp"
#include "hyper/program.hpp"
#include "logic/formula.hpp"

namespace tactus::detail::hyper {

enum class CopyId : std::uint32_t {};

inline constexpr std::size_t kMaxCopies = 32;
// The pseudo-bit of the atom `stut`, which is true just after the copy has been held.
inline constexpr BitId kHeldBit{~std::uint32_t{0}};

struct Copy {
  enum class Mode : std::uint8_t { Plain, Shift, Stutter };

  std::string path;
  std::bitset<4> coalition;  // the agents that play for the formula
  std::vector<VariableId>
      controlledInputs;  // a set; the formula chooses what READH reads into them
  Mode mode = Mode::Plain;

  [[nodiscard]] games::Player getPlayer(ProgramAgent agent) const {
    return coalition[base::toIndex(agent)] ? games::Player::Even : games::Player::Odd;
  }
  [[nodiscard]] games::Player getChooser(const Instruction& instruction) const {
    const bool isControlled = instruction.agent == ProgramAgent::High &&
                              base::setContains(controlledInputs, instruction.variable);
    return isControlled ? games::Player::Even : getPlayer(instruction.agent);
  }
  [[nodiscard]] bool isUniversal() const { return coalition.none() && controlledInputs.empty(); }
};

// A bit of one copy, `delay` steps before the current one.
struct Signal {
  CopyId copy;
  BitId bit;
  std::uint32_t delay = 0;

  auto operator<=>(const Signal&) const = default;
};

struct HyperFormula {
  [[nodiscard]] bool isUniversal() const {
    return std::all_of(copies.begin(), copies.end(), std::mem_fn(&Copy::isUniversal));
  }

  base::IdVector<CopyId, Copy> copies;
  logic::FormulaManager formulas;
  logic::FormulaId body = logic::kTrue;
  base::IdVector<logic::AtomId, Signal> signals;
};

// Throws `InputError`.
HyperFormula parseHyperFormula(std::string_view text, const VariableTable& table,
                               base::Budget& budget);

// The set of variables that `signals` read in `copy`, except the hidden ones.
std::vector<VariableId> listObservedVariables(const VariableTable& table,
                                              const base::IdVector<logic::AtomId, Signal>& signals,
                                              CopyId copy);

}  // namespace tactus::detail::hyper
