// The syntax tree of a multi-agent system in ISPL, the language of MCMAS, after name resolution and
// type checking.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "models/symbolic/front_end.hpp"

namespace tactus::detail::models {

struct IsplExpression {
  // The order matters: connectives precede `Equal`, and operators on integers follow it.
  enum class Kind : std::uint8_t {
    Name,  // only before name resolution
    Constant,
    Variable,
    Not,
    And,  // variadic, as is Or
    Or,
    Xor,
    Equal,
    Less,
    Plus,
    Minus,
    Times,
    Divide,
  };

  Kind kind = Kind::Constant;
  VariableType type = VariableType::Boolean;
  std::string_view text = {};
  // The value of a constant. For an enumeration symbol, its index in the variable that it is
  // compared with or assigned to.
  std::int64_t value = 0;
  VariableId variable = {};
  std::vector<IsplExpression> operands = {};
  std::size_t height = 0;

  // Appends the variables that the expression reads.
  void collectVariables(std::vector<VariableId>& variables) const;
};

struct IsplAgent {
  struct ProtocolLine {
    IsplExpression condition;
    std::vector<std::uint64_t> actions;
  };
  struct EvolutionLine {
    std::vector<IsplExpression> assignments;  // each is `Equal`, with a variable on the left
    IsplExpression condition;
  };

  std::string_view nameSpan;  // for error locations, as is `protocolSpan`
  std::string_view protocolSpan;
  std::vector<VariableId> variables = {};
  std::vector<VariableId> observableVariables = {};  // sorted; includes `variables`
  VariableId action = {};
  IsplExpression redCondition = {};
  std::vector<ProtocolLine> protocol = {};
  std::vector<std::uint64_t> otherActions = {};
  std::vector<EvolutionLine> evolution = {};
};

struct IsplModel final : FrontEnd {
  IsplModel() {
    formulaSectionName = "Formulae";
    initialSectionName = "InitStates";
  }

  [[nodiscard]] TransitionSystem buildTransitionSystem(bdd::Manager& manager) const override;
  [[nodiscard]] std::string validateAtom(std::string_view name) const override;
  void validateStateCondition(std::string_view condition) const override;
  bdd::Bdd compileCondition(std::string_view condition, const TransitionSystem& system,
                            std::vector<ErrorCondition>& errors) const override;

  bool isSingleAssignment = false;
  base::IdVector<logic::AgentId, IsplAgent> agents;
  base::NameTable<VariableId> variableNames;
  base::IdVector<logic::AtomId, IsplExpression> atoms;
  IsplExpression initial;
};

// Parses `model.text` into the other members. Throws `InputError`.
void readIspl(IsplModel& model, base::Budget& budget);

}  // namespace tactus::detail::models
