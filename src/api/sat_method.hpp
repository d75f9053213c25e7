// A way to decide the formula of a `sat` request, and to give each kind of evidence for it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "logic/formula.hpp"
#include "logic/printer.hpp"
#include "models/explicit/model.hpp"
#include "tactus/sat.hpp"

namespace tactus::detail::api {

// What a method refers to. It must outlive the method.
struct SatQuestion {
  base::Budget budget;
  logic::FormulaManager formulas = {};
  logic::FormulaId formula = logic::kTrue;  // whose satisfiability is asked
  logic::PrintOptions style = {};
};

// The functions may throw `BudgetExhausted`, and those for evidence `EvidenceTooLarge`.
class SatMethod {
 public:
  SatMethod() = default;
  SatMethod(const SatMethod&) = delete;
  SatMethod& operator=(const SatMethod&) = delete;
  virtual ~SatMethod() = default;

  // Only an incomplete engine that runs alone has no verdict.
  virtual std::optional<bool> solve() = 0;
  // Sets the counts of `result`, and its statistics if it has any.
  virtual void recordWork(SatResult& result) const = 0;
  // After `solve` has returned true. The model has been checked.
  virtual models::ExplicitModel buildModel() = 0;
  // The indices of a minimal subset of `conjuncts` that is unsatisfiable with `constraint`.
  virtual std::vector<std::size_t> computeMus(std::vector<logic::FormulaId> conjuncts,
                                              logic::FormulaId constraint) = 0;
  // Sets the tableau of `result`, or adds a note on why there is none.
  virtual void addTableau(SatResult& result) = 0;
};

// For ATL* and its fragments. If `isModal`, a state may have no successor.
std::unique_ptr<SatMethod> createGameMethod(SatQuestion& question, const SatRequest& request,
                                            bool isModal);
// For LTL with past operators, bounds or finite traces.
std::unique_ptr<SatMethod> createTraceMethod(SatQuestion& question, const SatRequest& request);
// For frame classes and knowledge.
std::unique_ptr<SatMethod> createModalMethod(SatQuestion& question, const SatRequest& request);

}  // namespace tactus::detail::api
