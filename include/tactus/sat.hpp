// Is an ATL* formula satisfiable? That covers ATL, ATL+, CTL, CTL* and LTL. Modal and
// epistemic formulas are decided too.
//
//     const tactus::SatResult result = tactus::sat({.formula = "<<a>>(G p & F q)"});
//     assert(result.verdict == tactus::Verdict::Sat);
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tactus/frames.hpp"
#include "tactus/limits.hpp"
#include "tactus/model.hpp"
#include "tactus/outcome.hpp"
#include "tactus/parameters.hpp"
#include "tactus/sat_statistics.hpp"
#include "tactus/signals.hpp"
#include "tactus/syntax.hpp"
#include "tactus/tableau.hpp"

namespace tactus {

struct SatResult;

struct SatRequest {  // NOLINT(clang-analyzer-optin.performance.Padding): the order is released
  std::string formula;
  // Ask instead whether the formula is true everywhere: `Holds` or `Fails`.
  bool validity = false;
  // Agents that models have besides those that the formula names.
  std::vector<std::string> agents = {};
  // Evidence to add. When validity is asked, it is about the formula's negation.
  bool wantsModel = false;
  bool wantsCore = false;
  bool wantsTableau = false;
  Limits limits = {};
  // Called with the bare verdict, before the evidence is sought.
  std::function<void(const SatResult&)> onVerdict = {};
  Syntax syntax = Syntax::Tactus;
  // One of `listSatEngines()`, to run alone; empty for all. If it cannot decide the formula, the
  // verdict is `Unknown`. Evidence may still come from the other engines.
  std::string engine = {};
  bool includeStatistics = false;
  // Ask instead whether `formula` entails this one: `Holds` or `Fails`, whatever `validity` is. The
  // evidence is about `formula` with the negated conclusion.
  std::optional<std::string> conclusion = {};
  // Read LTL over finite, non-empty traces. The last state of a model then has no successor.
  bool isFinite = false;
  Parameters parameters = {};
  // What `Box` and `Diamond` range over. The formula may then have no temporal operator.
  std::optional<FrameClass> frames = {};
};

struct SatGame;

struct SatResult : Outcome {
  std::string formula;              // as it was read. A long one is cut off
  std::vector<std::string> agents;  // of the models that the verdict speaks of
  std::size_t prestates = 0;
  std::size_t states = 0;
  Seconds time{};  // to the verdict

  // For a satisfiable formula: small, deterministic, and confirmed by the model checker.
  std::shared_ptr<const Model> model;
  // For an unsatisfiable one: conjuncts that conflict, of which none can be left out.
  std::vector<std::string> core;
  std::optional<TableauView> tableau;
  // Why evidence that was asked for is missing. The verdict stands.
  std::vector<std::string> notes;
  // The game as far as it was played, with the winning strategy or the reasons for the losses. It
  // holds the job's memory.
  std::shared_ptr<const SatGame> game;
  std::optional<SatStatistics> statistics;
  // Whether `core` is a minimal set of premises that entails the conclusion. It is empty if the
  // conclusion is valid.
  bool hasPremiseCore = false;
  bool isErrorInConclusion = false;  // rather than in the formula
  // For each of `core`, the definition or iteration that gave it, as in "mutex(1, 2)", or "".
  std::vector<std::string> coreOrigins;
  std::optional<FrameClass> frames;  // those of the request
  std::vector<Valuation> values;     // for each state of `model`, if the formula has comparisons
};

// Bad input gives the verdict `Error`, and a passed limit `Unknown`; neither throws.
SatResult sat(const SatRequest& request);

std::vector<std::string> listSatEngines();

}  // namespace tactus
