// The members that the JSON of all jobs shares.
#include <cmath>
#include <utility>

#include "render/result_json.hpp"

namespace tactus::detail::render {
namespace {

std::string_view getReasonKey(StopReason reason) {
  switch (reason) {
    case StopReason::Time: return "time";
    case StopReason::Memory: return "memory";
    case StopReason::Cancelled: return "cancelled";
    case StopReason::WorkerDied: return "worker died";
    case StopReason::Inconclusive: return "inconclusive";
    case StopReason::InternalError: return "internal error";
  }
  std::unreachable();
}

}  // namespace

std::string_view getVerdictKey(Verdict verdict) {
  switch (verdict) {
    case Verdict::Sat: return "sat";
    case Verdict::Unsat: return "unsat";
    case Verdict::Holds: return "holds";
    case Verdict::Fails: return "fails";
    case Verdict::Realizable: return "realizable";
    case Verdict::Unrealizable: return "unrealizable";
    case Verdict::Open: return "open";
    case Verdict::Done: return "done";
    case Verdict::Unknown: return "unknown";
    case Verdict::Error: return "error";
  }
  std::unreachable();
}

void writeOutcome(text::JsonWriter& json, const Outcome& outcome, std::optional<std::size_t> line) {
  if (outcome.verdict != Verdict::Done) json.writeMember("verdict", getVerdictKey(outcome.verdict));
  if (outcome.verdict == Verdict::Unknown) json.writeMember("reason", getReasonKey(outcome.reason));
  if (outcome.reason == StopReason::InternalError && !outcome.error.message.empty())
    json.writeMember("message", outcome.error.message);
  if (outcome.verdict == Verdict::Error) {
    json.writeMember("message", outcome.error.message);
    json.writeMember("line", line.value_or(outcome.error.line));
    json.writeMember("column", outcome.error.column);
  } else if (line) {
    json.writeMember("line", *line);
  }
}

void writeSeconds(text::JsonWriter& json, std::string_view key, Seconds time) {
  constexpr double kMicrosecondsPerSecond = 1e6;
  json.writeMember(key, std::round(time.count() * kMicrosecondsPerSecond) / kMicrosecondsPerSecond);
}

}  // namespace tactus::detail::render
