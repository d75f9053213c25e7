#include "cli/console.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <format>
#include <iostream>
#include <string>
#include <system_error>
#include <utility>

#include "render/outcome_text.hpp"
#include "tactus/json.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::cli {
namespace {

// Replaces the progress line, and leaves the cursor at its start.
void setProgress(std::string_view line) {
  static bool isShown = false;
  if (std::exchange(isShown, !line.empty()) || isShown)
    std::cerr << std::format("\x1b[K{}\r", line);
}

bool writeText(std::string_view text) {
  setProgress("");
  return std::fwrite(text.data(), 1, text.size(), stdout) == text.size();
}

bool writeLine(std::string_view line) {
  return writeText(line) && std::fputc('\n', stdout) != EOF && std::fflush(stdout) == 0;
}

[[noreturn]] void throwWriteError() {
  throw text::InputError("cannot write to standard output: " +
                         std::generic_category().message(errno));
}

}  // namespace

ExitStatus getExitStatus(Verdict verdict) {
  switch (verdict) {
    case Verdict::Sat:
    case Verdict::Open:
    case Verdict::Done:
    case Verdict::Realizable:
    case Verdict::Holds: return ExitStatus::Yes;
    case Verdict::Unsat:
    case Verdict::Unrealizable:
    case Verdict::Fails: return ExitStatus::No;
    case Verdict::Error: return ExitStatus::BadInput;
    case Verdict::Unknown: break;
  }
  return ExitStatus::Unknown;
}

void printLine(std::string_view line) {
  if (!writeLine(line)) throwWriteError();
}

void printPart(std::string_view text) {
  if (!writeText(text) || (text.ends_with('\n') && std::fflush(stdout) != 0)) throwWriteError();
}

ExitStatus reportError(const Diagnostic& error, std::string_view source, bool json) {
  setProgress("");
  // A message with no location names its file itself, if it is about one.
  std::cerr << render::formatDiagnostic(error, source == "-" || error.line == 0 ? "" : source) +
                   "\n";
  if (json) writeLine(toJson(Outcome{.verdict = Verdict::Error, .reason = {}, .error = error}));
  return ExitStatus::BadInput;
}

std::optional<ExitStatus> reportIfUnanswered(const Outcome& outcome, std::string_view source,
                                             bool json) {
  if (outcome.verdict == Verdict::Error) return reportError(outcome.error, source, json);
  if (outcome.verdict != Verdict::Unknown) return std::nullopt;
  printLine(json ? toJson(outcome) : render::formatVerdict(outcome));
  return ExitStatus::Unknown;
}

void printNote(std::string_view note) {
  setProgress("");
  std::cerr << std::format("note: {}\n", note);
}

Limits addProgressDisplay(Limits limits, std::string_view unit) {
  limits.onProgress = [unit](const Progress& progress) {
    showProgress(render::formatProgress(progress, unit));
  };
  return limits;
}

void showProgress(std::string_view line) {
  if (isatty(STDERR_FILENO) != 0) setProgress(line);
}

void exitUnknown(StopReason reason, bool json) {
  const Outcome outcome{.verdict = Verdict::Unknown, .reason = reason, .error = {}};
  writeLine(json ? toJson(outcome) : render::formatVerdict(outcome));
  exitNow(ExitStatus::Unknown);
}

void exitNow(ExitStatus status) {
  setProgress("");
  std::cout.flush();
  std::_Exit(static_cast<int>(status));
}

}  // namespace tactus::detail::cli
