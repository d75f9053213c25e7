// The part of a result that all jobs share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace tactus {

// `Open` is a monitor's answer while both others are possible, and `Done` that of a translation.
enum class Verdict : std::uint8_t {
  Sat,
  Unsat,
  Holds,
  Fails,
  Open,
  Done,
  Unknown,
  Error,
  Realizable,
  Unrealizable
};

// Why a verdict is `Unknown`. `Inconclusive` comes from an incomplete engine that was run alone,
// and `InternalError` from a failed self-check, which is a defect in Tactus.
enum class StopReason : std::uint8_t {
  Time,
  Memory,
  Cancelled,
  WorkerDied,
  Inconclusive,
  InternalError
};

// Why a verdict is `Error`.
struct Diagnostic {
  std::string message;
  // Both count from 1, and columns count characters. They are 0 for an error that has no location.
  std::size_t line = 0;
  std::size_t column = 0;
  // The text around that location, and how many of its characters come before it.
  std::string excerpt;
  std::size_t caret = 0;
  // The member of a JSON request that the message advises to set, if there is one.
  std::string field = {};
};

struct Outcome {
  Verdict verdict = Verdict::Unknown;
  StopReason reason = StopReason::Time;
  Diagnostic error;
};

inline bool isAnswered(const Outcome& outcome) {
  return outcome.verdict != Verdict::Error && outcome.verdict != Verdict::Unknown;
}

}  // namespace tactus
