// Extracts a model from the evidence of a satisfiable verdict: a lasso, or Builder's winning
// strategy.
#pragma once

#include <cstddef>
#include <optional>

#include "base/budget.hpp"
#include "models/explicit/model.hpp"
#include "sat/portfolio.hpp"

namespace tactus::detail::sat {

// It also bounds the edges of the strategy, before states are merged.
inline constexpr std::size_t kMaxModelTransitions = 4'000'000;

// `portfolio` has found its formula satisfiable. Returns nothing if the model would exceed
// `kMaxModelTransitions`.
std::optional<models::ExplicitModel> extractModel(const Portfolio& portfolio, base::Budget& budget);

// A path of that model. Throws `BudgetExhausted` if there is none.
PeriodicRun extractLasso(const Portfolio& portfolio, base::Budget& budget);

}  // namespace tactus::detail::sat
