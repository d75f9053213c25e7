// Does a finite trace satisfy or violate an LTL formula for every suffix, and from which step?
//
//     const tactus::MonitorResult result =
//         tactus::monitor({.specification = {"G(a -> X b)"}, .traceText = "a\n-\n"});
//     assert(result.verdict == tactus::Verdict::Fails && result.step == 2);
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "tactus/limits.hpp"
#include "tactus/outcome.hpp"
#include "tactus/signals.hpp"
#include "tactus/specification.hpp"

namespace tactus {

enum class TraceFormat : std::uint8_t { Text, Csv, JsonLines };

struct TracePosition {
  std::uint64_t step = 0;  // counts from 1
  std::uint64_t line = 0;  // 0 if it is not known
  std::string time;        // empty without a clock
};

// Consecutive steps at which the body of an invariant is false. A requirement of another form is
// violated at the first step.
struct TraceViolation {
  std::size_t requirement = 0;
  TracePosition first;
  TracePosition last;
};

// What a requirement still asks for, besides its invariants.
struct PendingObligation {
  std::size_t requirement = 0;
  std::string ltl;
  // The first step at which `ltl` is still unknown. Without it, `ltl` is about the next step.
  std::optional<TracePosition> since;
};

struct MonitorRequest {
  Specification specification;
  std::string traceText = {};
  // Read as a stream instead of `traceText`. "-" is standard input.
  std::optional<std::string> traceFile = {};
  TraceFormat format = TraceFormat::Text;
  bool wantsNextSteps = false;
  std::size_t stepsListed = 0;  // the maximum size of the result's `steps`
  Limits limits = {};
  // The clock. If it is empty, that is the column time, timestamp or t.
  std::string timeColumn = {};
  // The column for an atom or a signal that has another name.
  std::map<std::string, std::string> columnNames = {};
  bool holdsValues = false;         // an empty cell has the value of the previous row
  bool listsAllViolations = false;  // so the whole trace is read
  bool wantsPlot = false;
  // With `listsAllViolations`, called as soon as a violation is evident. It may grow later.
  std::function<void(const TraceViolation&, const NamedRequirement&)> onViolation = {};
};

// The steps that would violate the specification. Conditions are formulas over the atoms of a step.
struct NextSteps {
  struct Restriction {
    std::string forbidden;
    std::vector<std::size_t> requirements;
  };

  std::vector<Restriction> restrictions;
  bool isComplete = true;              // if not, other steps may violate it as well
  std::optional<std::string> allowed;  // in one condition, where that is short
};

// `Fails` if no continuation satisfies the specification, `Holds` if all do, and otherwise `Open`.
struct MonitorResult : Outcome {
  std::uint64_t step = 0;                       // the number of steps read up to the verdict
  std::vector<std::vector<std::string>> steps;  // the true atoms of the first few of them
  std::vector<std::string> atoms;
  std::vector<std::string> trueAtoms;          // at that step, if the verdict is not `Open`
  std::vector<NamedRequirement> requirements;  // for LTL, the conjuncts
  // The indices of the requirements that fail alone, or else of a minimal unsatisfiable subset.
  std::vector<std::size_t> failed;
  bool failTogether = false;
  // The first few names in a text trace that are not atoms, and that were matched with an atom of
  // another spelling.
  std::vector<std::string> unknownNames;
  std::vector<std::pair<std::string, std::string>> respeltNames;
  std::optional<NextSteps> next;
  bool isErrorInTrace = false;     // rather than in the specification
  std::vector<std::string> notes;  // on evidence that ran out of time or memory
  bool isDecidedByEnd = false;     // of the trace, which a finite specification takes as complete
  std::uint64_t line = 0;          // of `step`
  std::string time;                // of `step`, if the trace has a clock
  // By their first steps. Without `listsAllViolations`, only those of bounds in time that gave the
  // verdict.
  std::vector<TraceViolation> violations;
  std::uint64_t unlistedViolationCount = 0;  // beyond the first 100,000
  std::vector<PendingObligation> pending;
  std::string svg;
  // A text trace is read as a table if the specification or the request needs columns.
  TraceFormat format = TraceFormat::Text;
  Valuation values;  // at `step`, of the signals that the failed requirements compare
};

// An invalid line in the trace is not an error if an earlier step gave the verdict.
MonitorResult monitor(const MonitorRequest& request);

// By name, as in a line of JSON Lines. A double is read as its shortest decimal.
using StepValues = std::map<std::string, std::variant<bool, std::int64_t, double, std::string>>;

// A monitor that is fed one step at a time. It ignores the trace and the format of its request, and
// the limits are for its whole life. The verdicts `Error` and `Unknown` are final.
class Monitor {
 public:
  explicit Monitor(MonitorRequest request);
  Monitor(Monitor&& other) noexcept;
  Monitor& operator=(Monitor&& other) noexcept;
  ~Monitor();

  Verdict addStep(const StepValues& values);
  // Ends a finite trace.
  Verdict finishTrace();
  // For the steps so far, with evidence.
  MonitorResult getResult();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tactus
