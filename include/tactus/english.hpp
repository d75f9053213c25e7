// Requirements in controlled English: their LTL, and whether they can hold together.
//
//     const tactus::EnglishResult result = tactus::english({.text = "grant responds to request"});
//     assert(result.ltl == "G(request -> F grant)");
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tactus/limits.hpp"
#include "tactus/outcome.hpp"
#include "tactus/signals.hpp"
#include "tactus/specification.hpp"
#include "tactus/synth.hpp"

namespace tactus {

struct EnglishRequest {
  std::string text;  // one requirement a line, or the JSON that FRET exports
  bool wantsCheck = false;
  Limits limits = {};
  // The environment's atoms and signals, in place of those that `text` declares. With inputs, the
  // check also decides realizability.
  std::optional<std::vector<std::string>> inputs = {};
  std::size_t maxConflictCount = 10;
};

// Requirements are given by their positions. No list of reasons has one that can be left out.
struct Findings {
  struct Finding {
    std::size_t requirement;
    std::vector<std::size_t> reasons;
  };

  std::vector<std::size_t> conflict;
  std::vector<Finding> redundant;  // the reasons imply it
  std::vector<Finding> vacuous;    // the reasons keep its trigger from occurring
};

// The steps from `loopStart` on repeat for ever.
struct ExampleRun {
  std::vector<std::vector<std::string>> steps;  // the atoms that are true at each
  std::size_t loopStart = 0;
  std::vector<Valuation> values = {};  // by step, if there are comparisons
};

// A minimal set of requirements that no run satisfies, or that no controller meets.
struct RequirementConflict {
  std::vector<std::size_t> requirements;
  std::optional<CounterPlay> play = {};  // the inputs that defeat a controller
};

// With a check the verdict is `Sat` or `Unsat`, and without one `Done`. If there are inputs,
// `Realizable` and `Unrealizable` replace `Sat`.
struct EnglishResult : Outcome {
  std::string ltl;  // of all requirements together
  std::vector<NamedRequirement> requirements;
  std::vector<std::string> atoms;
  std::vector<std::pair<std::string, std::string>> twins;  // atoms that may be meant as one
  // The positions of those like "if P then Q", which ask nothing of a P after the first step.
  std::vector<std::size_t> firstStepOnly;
  Findings findings;
  ExampleRun example;
  // If time or memory ran out after the verdict, `findings` or `example` is empty, and a note says
  // so.
  bool hasFindings = false;
  std::vector<std::string> notes;
  std::vector<std::string> meanings = {};  // of each requirement, in plain words
  // They are disjoint. The first is `findings.conflict`.
  std::vector<RequirementConflict> conflicts = {};
  bool hasMoreConflicts = false;  // than `maxConflictCount`
  std::vector<std::string> inputs = {};
  std::vector<std::string> outputs = {};
  std::vector<std::size_t> assumptions = {};  // the positions of those about the environment
  std::string period = {};  // the time between two steps in the check, if a bound has a unit
};

EnglishResult english(const EnglishRequest& request);

struct ExplainResult : Outcome {
  std::vector<std::string> sentences;  // together they mean what the formula does
};

ExplainResult explain(const std::string& formula, const Limits& limits = {},
                      Syntax syntax = Syntax::Tactus);

}  // namespace tactus
