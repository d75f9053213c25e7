// The CSV format (RFC 4180): a header names the atoms, and each row has their values at one step.
#include <algorithm>
#include <cstddef>
#include <format>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "monitor/atom_lookup.hpp"
#include "monitor/csv_fast_path.hpp"
#include "monitor/trace_reader.hpp"
#include "text/input_error.hpp"
#include "text/spelling.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::monitor {
namespace {

using Word = StepBlock::Word;

constexpr std::string_view kCsvSeparators = ",;\t|";

std::string_view trimSpaces(std::string_view text) {
  if (!text.empty() && text[0] > ' ' && text[0] <= '~' && text.back() > ' ') return text;
  text = text::stripLeadingSpaces(text);
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

struct CsvCell {
  std::string_view text;  // without the enclosing quotation marks
  bool isQuoted = false;

  // With `""` unescaped, and without formatting.
  [[nodiscard]] std::string decode() const {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); i += isQuoted && text[i] == '"' ? 2U : 1U)
      decoded += text[i];
    return std::string(trimSpaces(stripFormatting(decoded)));
  }

  [[nodiscard]] std::optional<bool> parseValue() const {
    const std::optional<bool> value = parseTruthValue(text);
    return value ? value : parseTruthValue(decode());
  }
};

class CsvReader : public TraceReader {
 public:
  CsvReader(const logic::FormulaManager& formulas, NameCallback onName, StepDecoder* decoder,
            bool mayBeEmpty)
      : TraceReader(formulas, std::move(onName), decoder), mayBeEmpty_(mayBeEmpty) {}

  void finish(std::string_view unread) const override {
    if (!unread.empty())
      throw text::InputError("a quotation mark in this row is never closed",
                             text::SourceLocation{lineNumber_, 0});
    if (columnNames_.empty() && !mayBeEmpty_)
      throw text::InputError("the table has no header", text::SourceLocation{1, 1});
  }

 private:
  struct HeaderCandidate {
    std::vector<std::string> columnNames;
    std::size_t lineNumber = 0;
  };

  const char* readRecord(const char* start, const char* end, StepBlock& block) override {
    const char* const lineEnd = hasFastPath_ ? readRowFast(start, end, layout_, block) : nullptr;
    return lineEnd != nullptr ? lineEnd : readOtherRecord(start, end, block);
  }

  // Inlined, its stack frame would slow the fast path.
  [[gnu::noinline]] const char* readOtherRecord(const char* start, const char* end,
                                                StepBlock& block) {
    if (isHeaderCommented_ && *start != '#') discardSupersededHeader(start, end);
    if (columnNames_.empty()) return readHeaderRecord(start, end);
    hasFastPath_ = decoder_ == nullptr && !isHeaderCommented_;
    const char* const recordEnd = splitRecord(start, end);
    if (*start == '#' && isComment(start, recordEnd != nullptr))
      return std::find_if(start, end, text::isLineEnd);
    if (recordEnd == nullptr) return nullptr;
    const std::size_t quotedLineCount = countQuotedLines(start, recordEnd);
    if (!isEmptyRecord()) readRow(start, recordEnd, block);
    lineNumber_ += quotedLineCount;
    return recordEnd;
  }

  // A record that starts with `#` is a row if it can be one, since text in the first column may
  // start so. `cells_` has its cells, or if it is not complete the first few.
  [[nodiscard]] bool isComment(const char* start, bool isComplete) const {
    if (atomColumns_.empty() || atomColumns_[0] == 0)
      return start[1] == ' ' || text::isLineEnd(start[1]);
    const auto hasValue = [&](std::size_t column) {
      return column < cells_.size() && cells_[column].parseValue();
    };
    return isComplete && cells_.size() != columnNames_.size() &&
           std::ranges::none_of(atomColumns_, hasValue);
  }

  [[nodiscard]] bool isEmptyRecord() const {
    return std::ranges::all_of(cells_, [](const CsvCell& cell) { return cell.text.empty(); });
  }

  // The line ends inside the record's cells. A stray quotation mark must not hide the next rows.
  [[nodiscard]] std::size_t countQuotedLines(const char* start, const char* recordEnd) const {
    if (!hasQuote_) return 0;
    std::size_t lineCount = 0;
    for (const char* cursor = start; cursor != recordEnd; ++cursor) {
      if (*cursor == '\n' || (*cursor == '\r' && cursor[1] != '\n')) ++lineCount;
    }
    if (lineCount == 0) return 0;
    for (const CsvCell& cell : cells_) {
      if (!cell.isQuoted && cell.text.find_first_of(text::kLineEnds) != std::string_view::npos)
        throwError(
            "this quotation mark is closed on a later line, in the middle of a cell; enclose "
            "the cell in quotation marks, and double those inside it",
            start, cell.text.data());
    }
    return lineCount;
  }

  // The header may follow comments and Excel's `sep=` line. NumPy writes it as a comment, so one
  // that names every atom is the header.
  const char* readHeaderRecord(const char* start, const char* end) {
    const char* const lineEnd = std::find_if(start, end, text::isLineEnd);
    const std::string_view line(start, lineEnd);
    if (decoder_ != nullptr && line.starts_with("{\"")) {
      rethrowAt(text::InputError("this is JSON, and not the header of a table; select JSON Lines")
                    .withField("jsonl"),
                start, start);
    }
    if (line.size() == 5 && text::toLowerCase(line).starts_with("sep=")) {
      layout_.separator = line.back();
      isSeparatorDeclared_ = true;
      return lineEnd;
    }
    const bool hasHash = *start == '#';
    const char* const first = hasHash ? skipHashPrefix(start, lineEnd) : start;
    const char* const searchEnd = hasHash ? lineEnd : end;
    if (!isSeparatorDeclared_) detectSeparator(first, searchEnd);
    const char* const recordEnd = splitRecord(first, searchEnd);
    if (recordEnd == nullptr) return hasHash ? lineEnd : nullptr;
    if (isEmptyRecord()) return recordEnd;
    HeaderCandidate header{decodeCells(), lineNumber_};
    const std::size_t atomCount = countAtoms(header.columnNames);
    if (hasHash && atomCount < slots_.size()) {
      lastComment_ = std::move(header);
      return lineEnd;
    }
    // If this is a data row, the error is in the commented header before it.
    if (atomCount == 0 && lastComment_.columnNames.size() == header.columnNames.size() &&
        std::ranges::any_of(cells_,
                            [](const CsvCell& cell) { return cell.parseValue().has_value(); }))
      header = std::move(lastComment_);
    lineNumber_ = header.lineNumber;
    columnNames_ = std::move(header.columnNames);
    isHeaderCommented_ = hasHash;
    buildLayout(findAtomColumns(start));
    if (decoder_ != nullptr) prepareDecoder(start);
    lineNumber_ += countQuotedLines(start, recordEnd);
    return recordEnd;
  }

  // A commented header was only a comment if the first record after it also names every atom.
  void discardSupersededHeader(const char* start, const char* end) {
    isHeaderCommented_ = false;
    const char separator = layout_.separator;
    const char* const lineEnd = std::find_if(start, end, text::isLineEnd);
    if (!isSeparatorDeclared_) detectSeparator(start, lineEnd);
    splitRecord(start, lineEnd);
    layout_.separator = separator;
    const auto isValue = [](const CsvCell& cell) { return cell.parseValue().has_value(); };
    if (slots_.empty() || countAtoms(decodeCells()) < slots_.size() ||
        std::ranges::count_if(cells_, isValue) >= std::ssize(slots_))
      return;
    columnNames_.clear();
    layout_.columns.clear();
  }

  // Skips nothing if the `#` is part of an atom's name.
  [[nodiscard]] const char* skipHashPrefix(const char* start, const char* lineEnd) const {
    const std::string_view line(start, lineEnd);
    if (atoms_.findAtom(trimSpaces(line.substr(0, line.find_first_of(kCsvSeparators)))))
      return start;
    return start + std::min(line.find_first_not_of('#'), line.size());
  }

  // Selects the separator under which the record names most atoms, and then has most cells.
  void detectSeparator(const char* start, const char* end) {
    std::pair<std::size_t, std::size_t> bestScore;
    char bestSeparator = kCsvSeparators[0];
    for (const char candidate : kCsvSeparators) {
      layout_.separator = candidate;
      splitRecord(start, end);
      const std::pair score(countAtoms(decodeCells()), cells_.size());
      if (score > bestScore) std::tie(bestScore, bestSeparator) = std::pair(score, candidate);
    }
    layout_.separator = bestSeparator;
  }

  [[nodiscard]] std::vector<std::string> decodeCells() const {
    std::vector<std::string> names;
    names.reserve(cells_.size());
    for (const CsvCell& cell : cells_) names.push_back(text::normalizeUnicode(cell.decode()));
    return names;
  }

  [[nodiscard]] std::size_t countAtoms(const std::vector<std::string>& names) const {
    base::HashSet<logic::AtomId> atoms;
    for (const std::string& name : names) {
      if (const std::optional<logic::AtomId> atom = atoms_.findAtom(name)) atoms.insert(*atom);
    }
    return atoms.size();
  }

  [[nodiscard]] const char* findCellEnd(const char* cursor) const {
    while (*cursor != layout_.separator && !text::isLineEnd(*cursor)) ++cursor;
    return cursor;
  }

  // Fills `cells_`. Returns the record's line end, or null if a quoted cell continues past `end`.
  const char* splitRecord(const char* cursor, const char* end) {
    cells_.clear();
    hasQuote_ = false;
    while (true) {
      while (*cursor == ' ') ++cursor;
      const char* const cellStart = cursor;
      const char* closingQuote = nullptr;
      for (; *cursor == '"'; cursor = closingQuote + 1) {  // `""` continues the cell
        hasQuote_ = true;
        closingQuote = std::find(cursor + 1, end, '"');
        if (closingQuote == end) return nullptr;
      }
      const char* const suffix = std::exchange(cursor, findCellEnd(cursor));
      const bool isQuoted = closingQuote != nullptr && trimSpaces({suffix, cursor}).empty();
      cells_.push_back({trimSpaces(isQuoted ? std::string_view(cellStart + 1, closingQuote)
                                            : std::string_view(cellStart, cursor)),
                        isQuoted});
      if (*cursor != layout_.separator) return cursor;
      ++cursor;
    }
  }

  void reportColumnNames() const {
    // Atoms come first, since a word of the formula that has a column is no longer pending.
    for (const bool isAtom : {true, false}) {
      for (const std::string& name : columnNames_) {
        const std::optional<logic::AtomId> atom = atoms_.findAtom(name);
        if (atom.has_value() == isAtom) reportName(name, atom);
      }
    }
  }

  // The column of each atom. An exact name takes precedence over one that matches when folded.
  std::vector<std::size_t> findAtomColumns(const char* record) {
    constexpr std::size_t kNoColumn = ~std::size_t{0};
    reportColumnNames();
    std::vector<std::size_t> columns(slots_.size(), kNoColumn);
    for (std::size_t column = 0; column < columnNames_.size(); ++column) {
      const std::optional<logic::AtomId> atom = atoms_.findAtom(columnNames_[column]);
      if (!atom) continue;
      const std::string name = text::normalizeUnicode(formulas_.getName(*atom));
      if (name != columnNames_[column] &&
          std::ranges::find(columnNames_, name) != columnNames_.end())
        continue;
      if (std::exchange(columns[base::toIndex(*atom)], column) != kNoColumn)
        throwError(std::format("two columns match the atom '{}'", text::abbreviateText(name)),
                   record, cells_[column].text.data());
    }
    const auto missing = std::ranges::find(columns, kNoColumn);
    if (missing == columns.end()) return columns;
    const std::string_view name = formulas_.getName(
        base::toId<logic::AtomId>(static_cast<std::size_t>(missing - columns.begin())));
    if (countAtoms(columnNames_) == 0)
      throwError(std::format("the atom '{}' has no column, nor has any other; the first row must "
                             "be the header",
                             text::abbreviateText(name)),
                 record, record);
    const std::string_view nearest =
        text::findNearestName(name, columnNames_.size(),
                              [&](std::size_t i) -> std::string_view { return columnNames_[i]; });
    throwError(std::format("the atom '{}' has no column; the nearest is '{}'",
                           text::abbreviateText(name), text::abbreviateText(nearest)),
               record, record);
  }

  // Assigns slots in the order of the columns.
  void buildLayout(const std::vector<std::size_t>& columnsByAtom) {
    atomColumns_ = columnsByAtom;
    base::makeSet(atomColumns_);
    for (std::size_t atom = 0; atom < slots_.size(); ++atom) {
      slots_[atom] = static_cast<std::size_t>(
          std::ranges::lower_bound(atomColumns_, columnsByAtom[atom]) - atomColumns_.begin());
    }
    for (std::size_t column = 0; column < columnNames_.size(); ++column) {
      const bool isAtom = base::setContains(atomColumns_, column);
      if (layout_.columns.empty() || layout_.columns.back().areAtoms != isAtom)
        layout_.columns.push_back({0, isAtom});
      ++layout_.columns.back().count;
    }
  }

  void prepareDecoder(const char* record) {
    decoder_->setSeparator(layout_.separator);
    try {
      timeColumn_ = decoder_->selectTimeColumn(columnNames_);
    } catch (const text::InputError& error) {
      rethrowAt(error, record, record);
    }
  }

  // In quotes, an empty cell of a text signal is a value.
  void decodeRow(const char* record, StepBlock& block) {
    const char* location = record;
    const auto readCell = [&](std::size_t column, bool isText, const auto& read) {
      if (column >= cells_.size()) return;
      const CsvCell& cell = cells_[column];
      location = cell.text.data();
      if (cell.text.empty() && !(cell.isQuoted && isText)) return;
      const auto isPlain = [](char c) { return c >= ' ' && c <= '~' && c != '"'; };
      std::ranges::all_of(cell.text, isPlain) ? read(cell.text) : read(cell.decode());
    };
    try {
      for (const logic::AtomId id : base::makeIdRange<logic::AtomId>(slots_.size())) {
        readCell(atomColumns_[slots_[base::toIndex(id)]],
                 decoder_->getColumn(id).type == logic::SignalType::Text,
                 [&](std::string_view cell) { decoder_->readCell(id, cell); });
      }
      if (timeColumn_)
        readCell(*timeColumn_, false, [&](std::string_view cell) { decoder_->readTime(cell); });
      location = record;
      decoder_->finishRow(block);
    } catch (const text::InputError& error) {
      rethrowAt(error, record, location);
    }
  }

  void readRow(const char* record, const char* recordEnd, StepBlock& block) {
    while (cells_.size() > columnNames_.size() && cells_.back().text.empty()) cells_.pop_back();
    if (cells_.size() > columnNames_.size() ||
        (!atomColumns_.empty() && cells_.size() <= atomColumns_.back())) {
      throwError(std::format("this row has {} cells, but the header has {}", cells_.size(),
                             columnNames_.size()),
                 record, recordEnd);
    }
    if (decoder_ != nullptr) return decodeRow(record, block);
    const std::span<Word> words = block.getCurrentWords();
    const Word stepBit = Word{1} << (block.size() % StepBlock::kWordBits);
    for (std::size_t slot = 0; slot < words.size(); ++slot) {
      const CsvCell& cell = cells_[atomColumns_[slot]];
      const std::optional<bool> value = cell.parseValue();
      if (!value) {
        throwError(std::format("expected a truth value such as 1 or FALSE for '{}', found {}",
                               text::abbreviateText(columnNames_[atomColumns_[slot]]),
                               cell.text.empty() ? "an empty cell"
                                                 : "'" + text::abbreviateText(cell.text) + "'"),
                   record, cell.text.data());
      }
      if (*value) words[slot] |= stepBit;
    }
    block.finishStep();
  }

  std::vector<CsvCell> cells_;  // of the current record
  std::vector<std::string> columnNames_;
  std::vector<std::size_t> atomColumns_;  // by slot
  HeaderCandidate lastComment_;
  RowLayout layout_;
  std::optional<std::size_t> timeColumn_;
  bool mayBeEmpty_;
  bool hasFastPath_ = false;  // after the first row
  bool hasQuote_ = false;     // in the current record
  bool isSeparatorDeclared_ = false;
  bool isHeaderCommented_ = false;  // until the first row
};

}  // namespace

std::unique_ptr<TraceReader> makeCsvReader(const logic::FormulaManager& formulas,
                                           NameCallback onName) {
  return std::make_unique<CsvReader>(formulas, std::move(onName), nullptr, false);
}

std::unique_ptr<TraceReader> makeCsvReader(StepDecoder& decoder, NameCallback onName,
                                           bool mayBeEmpty) {
  return std::make_unique<CsvReader>(decoder.getColumnNames(), std::move(onName), &decoder,
                                     mayBeEmpty);
}

}  // namespace tactus::detail::monitor
