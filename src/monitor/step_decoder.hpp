// Turns the typed cells of a row into the values of the formula's atoms, and the time of the step.
// It is shared by the readers of tables and of JSON Lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "logic/comparison.hpp"
#include "monitor/clock.hpp"
#include "monitor/number_parser.hpp"
#include "monitor/step_block.hpp"

namespace tactus::detail::monitor {

struct DecoderOptions {
  std::map<std::string, std::string> columnNames;  // of atoms and signals that have another
  std::string timeColumn;
  bool holdsValues = false;
};

// The functions that read throw `InputError` without a location.
class StepDecoder {
 public:
  struct Column {
    std::optional<logic::SignalType> type;   // none for a truth value
    std::optional<logic::AtomId> atom = {};  // the first plain atom that it gives
    bool hasValue = false;
    bool isFresh = false;  // the current row gave the value
    bool isTrue = false;
    std::optional<logic::Decimal> number = {};
    std::string text = {};
    std::size_t sampleIndex = 0;  // among those of a step
    std::vector<double> thresholds = {};
  };

  // Throws `InputError` if `options` name an unknown atom.
  StepDecoder(const logic::FormulaManager& formulas, DecoderOptions options);

  // Its atoms are the names of the columns that are needed, and its ids identify them below.
  [[nodiscard]] const logic::FormulaManager& getColumnNames() const { return columnNames_; }
  [[nodiscard]] const Column& getColumn(logic::AtomId id) const { return columns_[id]; }
  // Those that an atom of the formula depends on.
  [[nodiscard]] std::span<const logic::AtomId> getColumns(logic::AtomId atom) const {
    return sources_[base::toIndex(atom)].columns;
  }
  // The numeric and text columns that `atoms` depend on, as a set.
  [[nodiscard]] std::vector<logic::AtomId> listSignalColumns(
      std::span<const logic::AtomId> atoms) const;
  // For each atom of the formula.
  [[nodiscard]] std::span<const std::size_t> getSlots() const { return slots_; }

  // The index of the clock among the names of a header, if there is one.
  std::optional<std::size_t> selectTimeColumn(std::span<const std::string> names);
  void setSeparator(char separator) { numbers_.setSeparator(separator); }

  void readCell(logic::AtomId id, std::string_view cell);
  // The same for a cell that is known to be `true` or `false`, in a column of truth values.
  void setTruthValue(logic::AtomId id, bool value) {
    columns_[id].isTrue = value;
    columns_[id].hasValue = columns_[id].isFresh = true;
  }
  void readTime(std::string_view cell);
  // Whether the column has neither a cell in this row nor a held value.
  [[nodiscard]] bool isMissing(logic::AtomId id) const {
    return !(options_.holdsValues ? columns_[id].hasValue : columns_[id].isFresh);
  }
  // Adds the step. A column that is missing is an error.
  void finishRow(StepBlock& block);

  // Empty without a clock.
  [[nodiscard]] std::string formatTime(std::optional<std::int64_t> time) const;

 private:
  struct AtomSource {
    const logic::Comparison* comparison;  // null for a plain atom
    std::vector<logic::AtomId> columns;
  };

  logic::AtomId addColumn(const std::string& name, std::optional<logic::SignalType> type);
  [[nodiscard]] bool areCellsEqual(logic::AtomId leftId, logic::AtomId rightId) const;
  bool evaluateComparison(const AtomSource& source);

  DecoderOptions options_;
  bool needsClock_;
  std::size_t signalCount_ = 0;
  logic::FormulaManager columnNames_;
  base::IdVector<logic::AtomId, Column> columns_;
  std::vector<AtomSource> sources_;
  std::vector<std::size_t> slots_;
  std::vector<logic::Decimal> operands_;
  NumberParser numbers_;
  std::optional<Clock> clock_;
  bool hasTime_ = false;  // in some row
  bool isTimeFresh_ = false;
};

}  // namespace tactus::detail::monitor
