// An expanded specification in the Temporal Logic Synthesis Format (Jacobs, Klein and Schirmer, "A
// high-level LTL synthesis format: TLSF v1.1"), and the LTL formula that it means.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "logic/formula.hpp"

namespace tactus::detail::tlsf {

enum class Section : std::uint8_t { Initially, Preset, Require, Assert, Assume, Guarantee };

// Whether the section binds the controller, rather than the environment.
constexpr bool isGuarantee(Section section) {
  return section == Section::Preset || section == Section::Assert || section == Section::Guarantee;
}

// A conjunction gives one statement for each operand or instance.
struct Statement {
  Section section;
  logic::FormulaId formula;  // without the G that REQUIRE and ASSERT imply
  std::size_t line;
  std::string text;  // as it was written, with the indices of the instance
};

struct Specification {
  // Bit 0 of the bus `r` is `r_0`.
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  bool isMoore = false;
  bool isStrict = false;
  bool isFinite = false;
  std::vector<Statement> statements;
};

// `statements` may be any subset of a specification's.
logic::FormulaId buildFormula(std::span<const Statement> statements, bool isStrict,
                              logic::FormulaManager& formulas);

}  // namespace tactus::detail::tlsf
