#include "monitor/table_detector.hpp"

#include <algorithm>
#include <string>

#include "monitor/trace_reader.hpp"

namespace tactus::detail::monitor {
namespace {

// The non-empty fields of `line` before any comment, without their quotation marks.
std::vector<std::string> splitFields(std::string_view line) {
  std::vector<std::string> fields(1);
  bool isQuoted = false;
  for (const char c : stripFormatting(line)) {
    if (c == '#' && !isQuoted && fields.back().empty()) break;
    if (c == '"') {
      isQuoted = !isQuoted;
    } else if (isQuoted || !std::string_view(" ,;\t").contains(c)) {
      fields.back() += c;
    } else if (!fields.back().empty()) {
      fields.emplace_back();
    }
  }
  if (fields.back().empty()) fields.pop_back();
  return fields;
}

bool startsWithNumber(std::string_view field) {
  const std::size_t index = field.find_first_not_of("+-.");
  return index != std::string_view::npos && field[index] >= '0' && field[index] <= '9';
}

}  // namespace

TableDetector::TableDetector(std::string_view firstLine, const AtomLookup& atoms) {
  const std::vector<std::string> names = splitFields(firstLine);
  if (std::ranges::any_of(names, startsWithNumber)) return;
  columnCount_ = names.size();
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (atoms.findAtom(names[column])) atomColumns_.push_back(column);
  }
  const std::size_t delimiter = firstLine.find_first_of(",;\t");
  isDelimited_ =
      delimiter != std::string_view::npos && !firstLine.substr(delimiter + 1).starts_with(' ');
}

bool TableDetector::isRow(std::string_view secondLine, const AtomLookup& atoms) const {
  const std::vector<std::string> cells = splitFields(secondLine);
  const auto isAtom = [&](const std::string& cell) { return atoms.findAtom(cell).has_value(); };
  if (std::ranges::any_of(cells, isAtom)) return false;
  const bool hasSameShape = isLikelyHeader() && cells.size() == columnCount_;
  if (hasSameShape && isDelimited_ && std::ranges::any_of(cells, startsWithNumber)) return true;
  return std::ranges::any_of(atomColumns_, [&](std::size_t column) {
    return column < cells.size() &&
           (isUnambiguousValue(cells[column]) || (hasSameShape && parseTruthValue(cells[column])));
  });
}

bool isUnambiguousValue(std::string_view token) {
  if (!parseTruthValue(token)) return false;
  const std::string folded = foldName(token);
  return startsWithNumber(token) || (folded.size() > 1 && folded != "on" && folded != "off");
}

}  // namespace tactus::detail::monitor
