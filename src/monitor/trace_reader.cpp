#include "monitor/trace_reader.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "text/input_error.hpp"
#include "text/utf8.hpp"

namespace tactus::detail::monitor {
namespace {

// Whether `suffix` is at most a zero fraction and a zero exponent, as in `1.00` and `1.0e+00`.
bool isNeutralNumberSuffix(std::string_view suffix) {
  const auto skipOneOf = [&](std::string_view characters) {
    const bool isPresent = !suffix.empty() && characters.contains(suffix[0]);
    if (isPresent) suffix.remove_prefix(1);
    return isPresent;
  };
  const auto skipZeros = [&] {
    const std::size_t zeroCount = std::min(suffix.find_first_not_of('0'), suffix.size());
    suffix.remove_prefix(zeroCount);
    return zeroCount > 0;
  };
  if (skipOneOf(".,") && !skipZeros()) return false;
  if (skipOneOf("eE")) {
    skipOneOf("+-");
    if (!skipZeros()) return false;
  }
  return suffix.empty();
}

}  // namespace

TraceReader::TraceReader(const logic::FormulaManager& formulas, NameCallback onName,
                         StepDecoder* decoder)
    : formulas_(formulas),
      decoder_(decoder),
      atoms_(formulas),
      slots_(formulas.getAtomCount()),
      onName_(std::move(onName)) {
  std::iota(slots_.begin(), slots_.end(), 0);
}

std::size_t TraceReader::read(std::string_view lines, StepBlock& block) {
  const char* cursor = lines.data();
  const char* const end = cursor + lines.size();
  if (std::exchange(isAtStart_, false)) {
    if (lines.starts_with("\xFF\xFE") || lines.starts_with("\xFE\xFF") || lines.contains('\0')) {
      throwError("this is not UTF-8 text; save it as UTF-8", cursor, cursor);
    }
    cursor = text::stripByteOrderMark(lines).data();
  }
  while (cursor != end && !block.isFull()) {
    if (!text::isLineEnd(*cursor)) {
      block.markLine(lineNumber_);
      const char* const lineEnd = readRecord(cursor, end, block);
      if (lineEnd == nullptr) break;
      cursor = lineEnd;
      isAfterCarriageReturn_ = false;
    }
    if (*cursor == '\r' || !isAfterCarriageReturn_) ++lineNumber_;
    isAfterCarriageReturn_ = *cursor++ == '\r';
  }
  return static_cast<std::size_t>(cursor - lines.data());
}

void TraceReader::reportName(std::string_view name, std::optional<logic::AtomId> atom) const {
  if (onName_) onName_(text::normalizeUnicode(name), atom);
}

void TraceReader::throwError(std::string message, const char* record, const char* position) const {
  rethrowAt(text::InputError(std::move(message)), record, position);
}

void TraceReader::rethrowAt(const text::InputError& error, const char* record,
                            const char* position) const {
  const Diagnostic& diagnostic = error.getDiagnostic();
  if (diagnostic.line > 0) throw text::InputError(error);
  const std::string_view before(record, static_cast<std::size_t>(position - record));
  throw text::InputError(diagnostic.message,
                         text::SourceLocation{lineNumber_, text::countCharacters(before) + 1})
      .withField(diagnostic.field);
}

std::optional<bool> parseTruthValue(std::string_view cell) {
  // Spreadsheets localise TRUE and FALSE.
  static constexpr auto kPairs = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"true", "false"},
      {"yes", "no"},
      {"t", "f"},
      {"y", "n"},
      {"on", "off"},
      {"wahr", "falsch"},
      {"vrai", "faux"},
      {"verdadero", "falso"},
      {"vero", "falso"},
      {"waar", "onwaar"},
  });
  if (cell.starts_with('0') || cell.starts_with('1'))
    return isNeutralNumberSuffix(cell.substr(1)) ? std::optional(cell[0] == '1') : std::nullopt;
  const auto matchesWord = [&](std::string_view word) {
    return std::equal(cell.begin(), cell.end(), word.begin(), word.end(), [](char c, char lower) {
      return c == lower || (lower >= 'a' && c == lower - 'a' + 'A');
    });
  };
  for (const auto& [trueWord, falseWord] : kPairs) {
    if (matchesWord(trueWord)) return true;
    if (matchesWord(falseWord)) return false;
  }
  return std::nullopt;
}

}  // namespace tactus::detail::monitor
