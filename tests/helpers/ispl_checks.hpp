// Checks formulas on ISPL models given as text.
#pragma once

#include <format>
#include <string>
#include <string_view>

#include "helpers/ispl_models.hpp"
#include "helpers/property.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {

inline CheckResult checkModelText(const std::string& model, const std::string& formula = "",
                                  bool stutter = false) {
  const ModelResult read = readModelText(model, {.stutter = stutter});
  if (read.model) return tactus::check(*read.model, {.formula = formula, .wantsExcerpt = true});
  CheckResult result;
  static_cast<Outcome&>(result) = read;
  return result;
}

inline std::string getIsplError(const std::string& model) {
  const CheckResult result = checkModelText(model, model.contains("Formulae  end") ? "true" : "");
  return std::format("{}: {}", result.error.line, result.error.message);
}

// One agent, A, whose evolution is on line 2 and whose formulas are on line 4.
inline std::string makeSingleAgentModel(std::string_view variables, std::string_view evolution,
                                        std::string_view initial, std::string_view formulas = "") {
  return std::format(
      "Agent A Vars: x : 0 .. 9; {} end Vars RedStates: x > 1; end RedStates\nEvolution: {} end "
      "Evolution end Agent\n"
      "Evaluation p if A.x = 0; q if A.x = 1; end Evaluation InitStates {}; end "
      "InitStates\nFormulae {} end Formulae",
      variables, evolution, initial, formulas);
}

}  // namespace tactus::detail::test
