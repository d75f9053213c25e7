#include "monitor/step_decoder.hpp"

#include <format>
#include <utility>

#include "monitor/atom_lookup.hpp"
#include "monitor/clock_selection.hpp"
#include "monitor/trace_reader.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::monitor {

StepDecoder::StepDecoder(const logic::FormulaManager& formulas, DecoderOptions options)
    : options_(std::move(options)),
      needsClock_(formulas.hasTimeBounds() || !options_.timeColumn.empty()) {
  base::HashMap<std::string, logic::SignalType> types;
  std::vector<std::string> knownNames;
  for (const auto& [name, type] : logic::inferSignalTypes(formulas)) types.emplace(name, type);
  for (const logic::AtomId atom : base::makeIdRange<logic::AtomId>(formulas.getAtomCount())) {
    slots_.push_back(slots_.size());
    AtomSource& source = sources_.emplace_back(AtomSource{formulas.findComparison(atom), {}});
    if (source.comparison == nullptr) {
      source.columns = {addColumn(knownNames.emplace_back(formulas.getName(atom)), std::nullopt)};
      if (!columns_[source.columns[0]].atom) columns_[source.columns[0]].atom = atom;
      continue;
    }
    for (const logic::Comparison::Term& term : source.comparison->terms)
      source.columns.push_back(addColumn(knownNames.emplace_back(term.signal), types[term.signal]));
    if (source.columns.size() == 1 && !source.comparison->text) {
      columns_[source.columns[0]].thresholds.push_back(
          -logic::convertToDouble(source.comparison->constant) /
          logic::convertToDouble(source.comparison->terms[0].coefficient));
    }
  }
  base::makeSet(knownNames);
  for (const auto& entry : options_.columnNames) {
    if (base::setContains(knownNames, entry.first)) continue;
    throw text::InputError(
        text::formatUnknownName("atom or signal", entry.first, knownNames.size(),
                                [&](std::size_t i) -> std::string_view { return knownNames[i]; }));
  }
}

logic::AtomId StepDecoder::addColumn(const std::string& name,
                                     std::optional<logic::SignalType> type) {
  const auto entry = options_.columnNames.find(name);
  const std::string& columnName = entry == options_.columnNames.end() ? name : entry->second;
  const logic::AtomId id = columnNames_.getAtom(columnNames_.makeAtom(columnName));
  if (!columns_.contains(id))
    columns_.add({.type = type, .sampleIndex = type ? signalCount_++ : 0});
  if (columns_[id].type == type) return id;
  throw text::InputError(std::format("the column '{}' is mapped to values of two types",
                                     text::abbreviateText(columnName)));
}

std::vector<logic::AtomId> StepDecoder::listSignalColumns(
    std::span<const logic::AtomId> atoms) const {
  std::vector<logic::AtomId> ids;
  for (const logic::AtomId atom : atoms) {
    if (sources_[base::toIndex(atom)].comparison != nullptr) base::append(ids, getColumns(atom));
  }
  base::makeSet(ids);
  return ids;
}

std::optional<std::size_t> StepDecoder::selectTimeColumn(std::span<const std::string> names) {
  const AtomLookup lookup(columnNames_);
  // A formula may compare `time` with a number, but its `t` is an ordinary signal.
  const auto mayBeClock = [&](const std::string& name, bool isAbbreviated) {
    const std::optional<logic::AtomId> id = lookup.findAtom(name);
    return !id || (!isAbbreviated && columns_[*id].type);
  };
  const std::optional<ClockColumn> column = options_.timeColumn.empty()
                                                ? findDefaultClock(names, needsClock_, mayBeClock)
                                                : findNamedClock(names, options_.timeColumn);
  if (!column) return std::nullopt;
  clock_.emplace(column->unit);
  return column->index;
}

void StepDecoder::readCell(logic::AtomId id, std::string_view cell) {
  Column& column = columns_[id];
  const auto fail = [&](std::string_view expected) {
    return text::InputError(std::format("expected {} for '{}', found '{}'", expected,
                                        text::abbreviateText(columnNames_.getName(id)),
                                        text::abbreviateText(cell)));
  };
  if (!column.type) {
    const std::optional<bool> value = parseTruthValue(cell);
    if (!value) throw fail("a truth value such as 1 or FALSE");
    column.isTrue = *value;
  } else {
    if (column.type != logic::SignalType::Text) column.number = numbers_.parseNumber(cell);
    if (column.type != logic::SignalType::Number) {
      if (column.text != cell) column.text = text::normalizeUnicode(cell);
    } else if (!column.number) {
      throw fail(std::format("a number of at most {} digits", logic::kMaxDecimalDigits));
    }
  }
  column.hasValue = column.isFresh = true;
}

void StepDecoder::readTime(std::string_view cell) {
  if (!clock_) return;
  try {
    clock_->readTime(cell, numbers_.findDecimalPoint(cell));
    hasTime_ = isTimeFresh_ = true;
  } catch (const text::InputError&) {
    if (needsClock_ || hasTime_) throw;
    clock_.reset();
  }
}

// For untyped columns, of which at least one has no number.
bool StepDecoder::areCellsEqual(logic::AtomId leftId, logic::AtomId rightId) const {
  const Column& left = columns_[leftId];
  const Column& right = columns_[rightId];
  const std::optional<bool> leftValue = parseTruthValue(left.text);
  const std::optional<bool> rightValue = parseTruthValue(right.text);
  if (leftValue && rightValue) return leftValue == rightValue;
  if (!left.number && !right.number) return left.text == right.text;
  throw text::InputError(std::format(
      "'{}' is '{}' and '{}' is '{}', which cannot be compared: only one is a number",
      text::abbreviateText(columnNames_.getName(leftId)), text::abbreviateText(left.text),
      text::abbreviateText(columnNames_.getName(rightId)), text::abbreviateText(right.text)));
}

bool StepDecoder::evaluateComparison(const AtomSource& source) {
  const Column& first = columns_[source.columns[0]];
  const logic::Comparison& comparison = *source.comparison;
  const bool isEquality = comparison.relation == logic::Relation::Equal;
  if (comparison.text) return (first.text == *comparison.text) == isEquality;
  operands_.clear();
  for (const logic::AtomId id : source.columns) {
    const std::optional<logic::Decimal>& number = columns_[id].number;
    if (!number) return areCellsEqual(source.columns[0], source.columns[1]) == isEquality;
    operands_.push_back(*number);
  }
  return logic::evaluateComparison(comparison, operands_);
}

void StepDecoder::finishRow(StepBlock& block) {
  const auto failMissing = [&](std::string_view name, bool hasEarlierValue) {
    const std::string problem =
        std::format("this row has no value for '{}'", text::abbreviateText(name));
    if (!hasEarlierValue) return text::InputError(problem + ", nor has an earlier one");
    return text::InputError(problem + "; hold the previous one").withField("hold");
  };
  for (const logic::AtomId id : columns_.getIds()) {
    if (isMissing(id)) throw failMissing(columnNames_.getName(id), columns_[id].hasValue);
  }
  if (!hasTime_ && !needsClock_) clock_.reset();
  if (clock_) {
    if (!std::exchange(isTimeFresh_, false) && !(hasTime_ && options_.holdsValues))
      throw failMissing(options_.timeColumn.empty() ? "time" : options_.timeColumn, hasTime_);
    block.times.push_back(clock_->getLastTime());
  }
  const std::span<StepBlock::Word> words = block.getCurrentWords();
  const std::size_t shift = block.size() % StepBlock::kWordBits;
  for (std::size_t slot = 0; slot < words.size(); ++slot) {
    const AtomSource& source = sources_[slot];
    const bool isTrue = source.comparison == nullptr ? columns_[source.columns[0]].isTrue
                                                     : evaluateComparison(source);
    words[slot] |= StepBlock::Word{isTrue} << shift;
  }
  for (Column& column : columns_) {
    column.isFresh = false;
    if (!column.type) continue;
    column.number ? block.samples.addNumber(*column.number)
                  : block.samples.addText(column.text, signalCount_);
  }
  block.finishStep();
}

std::string StepDecoder::formatTime(std::optional<std::int64_t> time) const {
  return clock_ && time ? clock_->formatTime(*time) : "";
}

}  // namespace tactus::detail::monitor
