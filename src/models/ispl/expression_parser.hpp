// Parses and type-checks ISPL expressions. Names are resolved in a second pass, because an agent
// may refer to the actions of one that is declared later. Failures throw `InputError`.
#pragma once

#include <optional>
#include <string_view>

#include "models/ispl/ispl_model.hpp"
#include "text/scanner.hpp"

namespace tactus::detail::models {

IsplExpression readIsplExpression(text::Scanner& scanner);
// Reads an identifier. `expected` describes it in the error message.
std::string_view readIsplName(text::Scanner& scanner, std::string_view expected);
std::int64_t readIsplInteger(text::Scanner& scanner);
// `name` must be a view into the text of `scanner`. The name of a group is an error.
logic::AgentId resolveIsplAgent(std::string_view name, const IsplModel& model,
                                const text::Scanner& scanner);

class IsplScope {
 public:
  // The scope of `agent`, or else the global scope. Errors are located in the text of `scanner`.
  IsplScope(const IsplModel& model, const text::Scanner& scanner,
            std::optional<logic::AgentId> agent = {}, bool allowsActions = false)
      : model_(model), scanner_(scanner), agent_(agent), allowsActions_(allowsActions) {}

  void resolveCondition(IsplExpression& condition) const {
    resolveWithType(VariableType::Boolean, condition);
  }
  void resolveAssignment(IsplExpression& assignment) const;
  [[nodiscard]] std::uint64_t getSymbolIndex(std::string_view symbol, VariableId variable) const;

 private:
  void resolveExpression(IsplExpression& expression) const;
  void resolveWithType(VariableType type, IsplExpression& expression) const;
  void resolveEquality(IsplExpression& left, IsplExpression& right) const;
  void resolveName(IsplExpression& name) const;
  [[nodiscard]] std::string getQualifiedName(const IsplExpression& name) const;
  [[nodiscard]] bool isEnumerationVariable(const IsplExpression& expression) const;

  const IsplModel& model_;
  const text::Scanner& scanner_;
  std::optional<logic::AgentId> agent_;
  bool allowsActions_;
};

// Parses an atom, or a state condition as in the section Evaluation. The result holds views into
// `text`.
IsplExpression readIsplCondition(const IsplModel& model, std::string_view text);

}  // namespace tactus::detail::models
