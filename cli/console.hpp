// Standard output, the progress line and exit statuses.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tactus/limits.hpp"
#include "tactus/outcome.hpp"

namespace tactus::detail::cli {

enum class ExitStatus : std::uint8_t { Yes = 0, No = 1, BadInput = 2, Unknown = 3 };

ExitStatus getExitStatus(Verdict verdict);

// Writes a line of results at once. Throws `InputError` if it cannot, as on a full disk.
void printLine(std::string_view line);

// Adds no line end, and buffers text that has none.
void printPart(std::string_view text);

// Writes the error to standard error, and if `json` also to standard output.
ExitStatus reportError(const Diagnostic& error, std::string_view source, bool json);

// Writes the verdict `unknown` or the error. Returns nothing for any other outcome.
std::optional<ExitStatus> reportIfUnanswered(const Outcome& outcome, std::string_view source,
                                             bool json);

// Writes a note to standard error.
void printNote(std::string_view note);

// Makes a job under these limits show how many `unit`s it has explored.
Limits addProgressDisplay(Limits limits, std::string_view unit);

// Shows a line on standard error, if that is a terminal, until anything else is written.
void showProgress(std::string_view line);

// Ends the process without freeing its memory, which can take seconds.
[[noreturn]] void exitNow(ExitStatus status);

[[noreturn]] void exitUnknown(StopReason reason, bool json);

}  // namespace tactus::detail::cli
