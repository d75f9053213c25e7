// Reduces the standard information-flow properties to HyperATL*, after Beutner and Finkbeiner, "A
// temporal logic for strategic hyperproperties" (CONCUR 2021).
//
// Non-interference and its variants compare runs with the same public input stream: the nth READL
// of each reads the same value, at whichever step. If the runs execute in lockstep and only READL
// writes the public variables, that is equality of those variables at every step. Otherwise the
// streams are aligned through the `StreamHistory`, which is exact while neither run is more than a
// given number of READLs (the lag) ahead. For growing lags, a necessary condition ignores the runs
// beyond the lag, and a sufficient condition lets them read anything from there on. The values of
// DECLASSIFY are a second such stream.
//
// Constant time (Almeida et al., "Verifying constant-time implementations") is non-interference
// whose outputs are the branches and array indices. Runs are in lockstep until they leak.
#pragma once

#include <functional>
#include <string>

#include "base/budget.hpp"
#include "hyper/program.hpp"
#include "hyper/security_policy.hpp"
#include "tactus/outcome.hpp"

namespace tactus::detail::hyper {

struct FlowQuery {
  std::string formula;
  std::string briefFormula;  // with "..." for the middle of long conjunctions and disjunctions
};

// Returns `Holds` or `Fails`.
using FlowQueryChecker = std::function<Verdict(const FlowQuery&)>;

// Returns the verdict of the last query that it passes to `checkQuery`, which is also that of the
// property. It may add ghost variables to `program` first. Throws `InputError` if the verdict
// depends on a lag greater than `kMaxStreamLag`.
Verdict decideFlowProperty(const SecurityPolicy& policy, Program& program, base::Budget& budget,
                           const FlowQueryChecker& checkQuery);

}  // namespace tactus::detail::hyper
