// Does a bit-vector program or a circuit satisfy a HyperATL* formula, or an information-flow
// property?
//
//     const tactus::HyperResult result = tactus::hyper(
//         {.program = "==DOMAIN== h 64 o 64 ==BEGIN== h <- READH(0); o := h ==END==",
//          .property =
//          tactus::FlowProperty{tactus::FlowProperty::Kind::ObservationalDeterminism}});
//     assert(result.verdict == tactus::Verdict::Fails && result.play->wrongAt == 2);
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tactus/limits.hpp"
#include "tactus/outcome.hpp"

namespace tactus {

inline constexpr std::size_t kMaxProgramBytes = std::size_t{16} << 20U;

// docs/hyper.md defines each.
struct FlowProperty {
  enum class Kind : std::uint8_t {
    ObservationalDeterminism,
    NonInterference,
    GeneralisedNonInterference,
    SimulationSecurity,
    AsynchronousDeterminism,
    ConstantTime
  };

  Kind kind;
  // Variable names. `high` defaults to h, or else to all that READH writes, and `output` to o.
  // The public inputs are the values that READL reads; `low`, if given, must list their variables.
  // Of a circuit they name signals. `low` defaults to the inputs that are not high, and `output` to
  // all outputs of AIGER.
  std::vector<std::string> high = {};
  std::vector<std::string> low = {};
  std::vector<std::string> output = {};
};

// "ni", "od-async" and so on.
const std::map<std::string, FlowProperty::Kind>& flowPropertyNames();

struct HyperRequest {
  std::string program;  // or an AIGER circuit, or an SMV model
  std::string formula = {};
  std::optional<FlowProperty> property = {};  // instead of `formula`
  bool wantsGame = false;
  Limits limits = {};
};

// Bit 0 comes first.
using Bits = std::vector<bool>;

// The copies of the program side by side. State 0 has all bits false, and step i leads to state i
// + 1.
struct HyperPlay {
  struct SignalValue {
    std::string name;
    Bits bits;
    std::string text = {};  // of an integer or a symbolic constant of SMV
  };
  struct Step {
    // All steps of a circuit are of the kind `Cycle`. The nth has the signals' values in cycle n.
    enum class Kind : std::uint8_t {
      Assign,
      Read,
      Output,
      Test,
      Choose,
      Finished,
      Shift,
      Held,
      Declassify,
      Call,
      Cycle
    };

    Kind kind;
    std::size_t line = 0;
    std::string statement = {};
    std::string variable = {};  // the target of an assignment or read
    Bits value = {};            // written or declassified, or the one bit of a test or choice
    std::vector<SignalValue> signals = {};  // of a cycle; each step of a run has the same names
  };
  struct Run {
    std::string path;
    std::vector<Step> steps;
    // The variables that the formula refers to, in the state `wrongAt`.
    std::vector<std::pair<std::string, Bits>> observed = {};
    bool isSeenEarlier =
        false;  // in the state before, as the formula compares it with a shifted copy
  };

  std::vector<Run> runs;
  // Whether the loser had choices. If so, this is one play of the winner's strategy among many.
  bool isOneOfMany = false;
  std::optional<std::size_t> wrongAt;  // the state at which the formula is lost, if there is one
  // The index of a state that equals the last one on all bits that can affect the formula.
  std::optional<std::size_t> loopStart;
  bool isSettled = false;  // nothing after the last state matters
};

// Where two runs first differ, if constant time fails.
struct TimingLeak {
  enum class Kind : std::uint8_t { Branch, Index };

  Kind kind;
  std::size_t line;
  std::string statement;
};

struct HyperResult : Outcome {
  std::string formula;        // that gave the verdict for a property
  std::string briefFormula;   // the same, with "..." for the middle of a long list
  std::size_t locations = 0;  // of the game; 0 for a circuit
  Seconds time{};
  // Absent if the winner never has a choice and the formula holds. With the verdict `Error`, it is
  // the run to an index that is out of range, or to a division by zero.
  std::optional<HyperPlay> play;
  std::string game;  // in PGSolver's format
  // Why evidence or a game is missing, and caveats of a property. None changes the verdict.
  std::vector<std::string> notes;
  bool isErrorInProgram = false;
  std::optional<TimingLeak> leak = {};
};

HyperResult hyper(const HyperRequest& request);

}  // namespace tactus
