// Parses the lines of a trace into steps, incrementally. docs/monitor.md defines the formats.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "logic/formula.hpp"
#include "monitor/atom_lookup.hpp"
#include "monitor/step_block.hpp"
#include "monitor/step_decoder.hpp"
#include "text/input_error.hpp"

namespace tactus::detail::monitor {

inline constexpr std::size_t kMaxTraceLineBytes = std::size_t{1} << 20U;

// Called at least once for each name in a text trace or CSV header, before its step is added.
// `atom` is set if the name is an atom of the formula. It may throw `InputError`.
using NameCallback = std::function<void(std::string_view name, std::optional<logic::AtomId> atom)>;

class TraceReader {
 public:
  // Bytes that must be readable after the lines, so that a reader can load whole machine words.
  static constexpr std::size_t kPadding = 16;

  // With a `decoder`, `formulas` has the names of its columns.
  TraceReader(const logic::FormulaManager& formulas, NameCallback onName,
              StepDecoder* decoder = nullptr);
  TraceReader(const TraceReader&) = delete;
  TraceReader& operator=(const TraceReader&) = delete;
  virtual ~TraceReader() = default;

  // `lines` ends with a line end. Reads until `block` is full, and returns the number of bytes
  // consumed. Throws `InputError`.
  std::size_t read(std::string_view lines, StepBlock& block);
  // Throws `InputError` if the trace cannot end with the unconsumed bytes `unread`.
  virtual void finish(std::string_view unread) const = 0;
  // Whether the next line may show that the lines so far are not steps.
  [[nodiscard]] virtual bool needsNextLine() const { return false; }

  // The slot in a `StepBlock` of each atom.
  [[nodiscard]] std::span<const std::size_t> getSlots() const {
    return decoder_ == nullptr ? slots_ : decoder_->getSlots();
  }
  [[nodiscard]] std::size_t getLineNumber() const { return lineNumber_; }
  // Whether the last error also invalidates the steps before it.
  [[nodiscard]] bool areStepsInvalid() const { return areStepsInvalid_; }
  // Both lists are truncated to a few entries.
  [[nodiscard]] const auto& getUnknownNames() const { return unknownNames_; }
  [[nodiscard]] const auto& getRespeltNames() const { return respeltNames_; }

 protected:
  // Reads the record at `start`, and returns the position of its line end, or null if the record
  // continues past `end`.
  virtual const char* readRecord(const char* start, const char* end, StepBlock& block) = 0;

  void reportName(std::string_view name, std::optional<logic::AtomId> atom) const;
  // `position` is in the record that starts at `record`.
  [[noreturn]] void throwError(std::string message, const char* record, const char* position) const;
  // The same for an `error` of the decoder. One that has a location keeps it.
  [[noreturn]] void rethrowAt(const text::InputError& error, const char* record,
                              const char* position) const;

  const logic::FormulaManager& formulas_;
  StepDecoder* decoder_;
  AtomLookup atoms_;
  std::vector<std::size_t> slots_;
  std::size_t lineNumber_ = 1;
  bool areStepsInvalid_ = false;
  std::vector<std::string> unknownNames_;
  std::vector<std::pair<std::string, std::string>> respeltNames_;

 private:
  NameCallback onName_;
  bool isAtStart_ = true;
  bool isAfterCarriageReturn_ = false;
};

std::unique_ptr<TraceReader> makeTextReader(const logic::FormulaManager& formulas,
                                            NameCallback onName);
std::unique_ptr<TraceReader> makeCsvReader(const logic::FormulaManager& formulas,
                                           NameCallback onName);

// If `mayBeEmpty`, a trace without a header has no steps.
std::unique_ptr<TraceReader> makeCsvReader(StepDecoder& decoder, NameCallback onName,
                                           bool mayBeEmpty);

std::optional<bool> parseTruthValue(std::string_view cell);

}  // namespace tactus::detail::monitor
