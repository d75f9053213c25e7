// Durations such as "3 steps" and "500 ms", and the bounded operators that take them.
#pragma once

#include <cstddef>
#include <optional>

#include "english/sentence_context.hpp"
#include "english/tokenizer.hpp"

namespace tactus::detail::english {

inline constexpr std::size_t kMaxStepCount = 10'000;

struct DurationMatch {
  Duration duration;
  std::size_t end = 0;  // the index after it
};

// The duration that starts at `index`. Throws `InputError` if it exceeds a limit, or is 0 after
// "for".
std::optional<DurationMatch> matchDuration(Tokens tokens, std::size_t index,
                                           const SentenceContext& context);

// `f` holds now, or at most `duration` later.
logic::FormulaId makeWithin(logic::FormulaManager& formulas, logic::FormulaId f, Duration duration);
// `f` holds now, and at each step that is less than `duration` later.
logic::FormulaId makeMinimumDuration(logic::FormulaManager& formulas, logic::FormulaId f,
                                     Duration duration);
// `f` has held for at least `duration`, up to and including now.
logic::FormulaId makePastMinimumDuration(logic::FormulaManager& formulas, logic::FormulaId f,
                                         Duration duration);
// `f` has held for more than `duration`, up to and including now.
logic::FormulaId makePastExceededDuration(logic::FormulaManager& formulas, logic::FormulaId f,
                                          Duration duration);
// `f` has held at each step of the last `duration`, and the trace is at least that long.
logic::FormulaId makeHeldThroughout(logic::FormulaManager& formulas, logic::FormulaId f,
                                    Duration duration);
// `f` has held since a step with `start` that is at least `duration` ago, including that step.
logic::FormulaId makeHeldSince(logic::FormulaManager& formulas, logic::FormulaId f,
                               logic::FormulaId start, Duration duration);

// The number of `X` steps in the junction `f`: 2 for both p | X p | X X p and p | X(p | X p).
std::optional<std::size_t> countNextSteps(const logic::FormulaManager& formulas,
                                          logic::FormulaId f);

}  // namespace tactus::detail::english
