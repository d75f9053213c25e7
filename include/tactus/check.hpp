// Does a model satisfy a modal, CTL, LTL, CTL*, ATL* or epistemic formula?
//
//     const tactus::ModelResult read = tactus::readModelFile("mutex.json");
//     const tactus::CheckResult result = tactus::check(*read.model, {.formula = "AG ~(c1 & c2)"});
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tactus/limits.hpp"
#include "tactus/model.hpp"
#include "tactus/outcome.hpp"
#include "tactus/parameters.hpp"
#include "tactus/syntax.hpp"

namespace tactus {

// What the strategies of `<<A>>` and `[[A]]` may depend on.
enum class Strategies : std::uint8_t {
  Perfect,     // the whole history of states
  Memoryless,  // the current state
  Uniform,     // each agent's current observation
  // The same, and one strategy must win from all states that some member cannot rule out.
  UniformSubjective
};

struct CheckRequest {
  std::string formula;  // for an ISPL model, none means those of its file
  // Where it must hold; by default, at every initial state. For an ISPL model it is a condition.
  std::optional<std::string> state = {};
  Limits limits = {};
  bool wantsExcerpt = false;  // of an ISPL model, for a picture
  Syntax syntax = Syntax::Tactus;
  Parameters parameters = {};
  Strategies strategies = Strategies::Perfect;
  bool isVerdictOnly = false;  // omits the evidence, and the states where the formula holds
};

// Variables with their values, or agents with their actions.
using Assignments = std::vector<std::pair<std::string, std::string>>;

// Why a quantified or epistemic subformula has its value at a state.
struct Evidence {
  enum class Kind : std::uint8_t { Path, Lasso, Strategy, Doubt, GreenState, CounterStrategy };

  // At `state`, with `memory`, play `actions` and remember `nextMemory`. A play starts with memory
  // 0, and has reached its goal where no rule applies.
  struct Rule {
    std::string state;
    std::size_t memory = 0;
    Assignments actions;  // other members may play anything
    std::size_t nextMemory = 0;
    std::vector<std::string> outcomes;
    // For an ISPL model, in place of `state` and `outcomes`. The first rule that applies counts.
    Assignments condition = {};
    // In a counter-strategy, `actions` are the opponents' response to these of the coalition. The
    // opponents also select among several successors: by `outcomes`, or for ISPL by `nextValues`.
    Assignments against = {};
    Assignments nextValues = {};
  };

  // In `states`, which `agent` cannot distinguish, it plays `action`.
  struct TableRow {
    std::string agent;
    std::string action;
    std::vector<std::string> states = {};
    // For an ISPL model, in place of `states`. The agent's first row that applies counts.
    Assignments condition = {};
  };

  Kind kind = Kind::Path;
  std::string formula;
  bool holds = false;
  // The first is where the formula has that value. A strategy has no others.
  std::vector<std::string> states;
  std::size_t loopStart = 0;  // of a lasso: the index in `states` that follows the last
  std::vector<Rule> rules;    // of a strategy
  // Of a doubt: `doubters[i]` together cannot tell `states[i]` from `states[i + 1]`.
  std::vector<std::vector<std::string>> doubters;
  // For an ISPL model: what is played at each state of a path, and whether `rules` are all there.
  std::vector<Assignments> actions;
  bool isComplete = true;
  // For an SMV model with inputs or processes: their values on leaving each state of a path.
  std::vector<Assignments> inputs;
  // Of a memoryless or uniform strategy. For an ISPL model, it replaces `rules`.
  std::vector<TableRow> table;
  // For a picture of a whole ISPL model: the strategy's moves, each with `state` and `outcomes`.
  std::vector<Rule> moves;
};

struct FormulaResult {
  std::string formula;
  Verdict verdict = Verdict::Holds;
  std::vector<std::string> states = {};  // all those where it holds; for ISPL, those of the excerpt
  std::string decidingState = {};  // the first that was asked about and fails, or else the first
  // Remarks on the evidence, and on fairness, which can make a formula hold for want of paths.
  std::vector<std::string> notes = {};
  // About `decidingState`. Each goes on from the last state of the one before.
  std::vector<Evidence> evidence = {};

  // The rest is for an ISPL model. Each formula names its states afresh.
  std::map<std::string, Assignments> valuations = {};
  // All reachable states if they are few, and otherwise those of the evidence.
  std::shared_ptr<const Model> excerpt = {};
  bool isExcerptWhole = false;
  std::string name = {};  // of an SMV specification that has a `NAME`
};

struct CheckResult : Outcome {
  // Both stop at the largest `size_t`. They are 0, and `reachableDigits` is empty, if the verdicts
  // on a large ISPL, SMV or AIGER model came before its reachable states.
  std::size_t stateCount = 0;
  std::size_t reachable = 0;    // from the initial states
  std::string reachableDigits;  // the same, of any size
  // If a limit is passed, those that were not reached are `Unknown`.
  std::vector<FormulaResult> results;
  bool isIspl = false;
  bool isErrorInModel = false;
  // For a deadlock or an overflow in an ISPL model, its evidence is a shortest path there.
  std::optional<FormulaResult> fault;
  std::vector<std::string> notes;  // on what was skipped in the model's file
  bool isVerdictOnly = false;      // as in the request
};

// Bad input gives the verdict `Error`, and a passed limit `Unknown`; neither throws.
CheckResult check(const Model& model, const CheckRequest& request);

}  // namespace tactus
