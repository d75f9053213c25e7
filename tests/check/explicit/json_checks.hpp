// Checks formulas on JSON models through the public API.
#pragma once

#include <string>
#include "helpers/models.hpp"
#include "helpers/property.hpp"
#include "tactus/check.hpp"

namespace tactus::detail::test {

inline FormulaResult checkJsonModel(const std::string& json, const std::string& formula) {
  const ModelResult read = readModelText(json);
  require(read.model != nullptr, read.error.message + " in " + json);
  const CheckResult result = tactus::check(*read.model, {.formula = formula});
  require(result.results.size() == 1, result.error.message + " in " + formula);
  return result.results[0];
}

inline std::string formatFairness(const ReferenceModel& model) {
  return model.fairness.empty() ? "true" : "G F " + model.fairness[0];
}

}  // namespace tactus::detail::test
