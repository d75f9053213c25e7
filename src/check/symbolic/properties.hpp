// The properties and fairness constraints to check on a symbolic model, parsed before any BDD is
// built. Failures throw `InputError`.
#pragma once

#include <string_view>
#include <vector>

#include "logic/syntax.hpp"
#include "models/symbolic/front_end.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::check {

class SymbolicProperties {
 public:
  SymbolicProperties(const models::FrontEnd& model, base::Budget& budget);

  // An atom is one of the model's, or a condition on its variables.
  void addProperty(std::string_view text, logic::ParseOptions options = {});
  // Whether `formula` or a fairness constraint contains an epistemic operator, or a coalition
  // whose strategies are not perfect.
  [[nodiscard]] bool needsReachableStates(logic::FormulaId formula) const;

  Strategies strategies = Strategies::Perfect;  // for the properties that are added later
  logic::FormulaManager formulas;
  std::vector<logic::FormulaId> fairness;
  std::vector<logic::FormulaId> specifications;
  std::vector<logic::AtomId> atoms;  // of all properties and fairness constraints

 private:
  logic::FormulaId parse(std::string_view text, logic::ParseOptions options = {});

  const models::FrontEnd& model_;
  base::Budget& budget_;
  base::HashSet<logic::FormulaId> needingReachable_;
};

}  // namespace tactus::detail::check
