#include "monitor/csv_fast_path.hpp"

#include <cstdint>

#include "text/utf8.hpp"

namespace tactus::detail::monitor {
namespace {

using Word = StepBlock::Word;

// `readValues` and `skipCells` start at a cell, and return the end of their last cell or null.

// Reads one cell for each of `words`, if all are 0 or 1. The compiler vectorises both loops.
bool readDigits(const char* cursor, char separator, std::span<Word> words, std::size_t shift) {
  const auto loadCell = [&](std::size_t i) {
    return text::loadBytes<std::uint16_t>(cursor + 2 * i);
  };
  const auto oneAndSeparator =
      static_cast<std::uint16_t>('1' + (static_cast<unsigned char>(separator) << 8U));
  std::uint16_t mismatch = 0;
  for (std::size_t i = 0; i < words.size(); ++i)
    mismatch |= static_cast<std::uint16_t>((loadCell(i) | 1U) ^ oneAndSeparator);
  if (mismatch != 0) return false;
  for (std::size_t i = 0; i < words.size(); ++i) words[i] |= Word{loadCell(i) & 1U} << shift;
  return true;
}

const char* readValues(const char* cursor, const char* end, char separator, std::span<Word> words,
                       std::size_t shift) {
  const std::size_t digitCount = words.size() - 1;
  if (static_cast<std::size_t>(end - cursor) > 2 * digitCount &&
      readDigits(cursor, separator, words.first(digitCount), shift)) {
    cursor += 2 * digitCount;
    words = words.last(1);
  }
  // Each cell is read with the byte before it, which for the first is taken to be a separator.
  constexpr Word kLowerCaseMask = 0x202020202000;
  const Word separatorByte = static_cast<unsigned char>(separator);
  const Word truePattern = separatorByte | (Word{text::loadBytes<std::uint32_t>("true")} << 8U);
  const Word falsePattern = separatorByte | (text::loadBytes<Word>("false\0\0") << 8U);
  Word bytes = separatorByte | (text::loadBytes<Word>(cursor) << 8U);
  for (Word& word : words) {
    if (((bytes | kLowerCaseMask) & 0xFFFFFFFFFFFF) == falsePattern) {
      cursor += 6;
    } else if (((bytes | kLowerCaseMask) & 0xFFFFFFFFFF) == truePattern) {
      word |= Word{1} << shift;
      cursor += 5;
    } else if ((bytes & 0xFEFF) == (separatorByte | (Word{'0'} << 8U))) {
      word |= ((bytes >> 8U) & 1U) << shift;
      cursor += 2;
    } else {
      return nullptr;
    }
    bytes = text::loadBytes<Word>(cursor - 1);
  }
  return cursor - 1;
}

const char* skipCells(const char* cursor, char separator, std::size_t count) {
  for (; !text::isLineEnd(*cursor); ++cursor) {
    if (*cursor == '"') return nullptr;
    if (*cursor == separator && --count == 0) return cursor;
  }
  return count == 1 ? cursor : nullptr;
}

}  // namespace

const char* readRowFast(const char* cursor, const char* end, const RowLayout& layout,
                        StepBlock& block) {
  const std::size_t shift = block.size() % StepBlock::kWordBits;
  std::span<Word> words = block.getCurrentWords();
  if (words.empty()) return nullptr;
  for (const RowLayout::ColumnRun& columns : layout.columns) {
    if (&columns != layout.columns.data() && *cursor++ != layout.separator) {
      cursor = nullptr;
    } else if (columns.areAtoms) {
      cursor = readValues(cursor, end, layout.separator, words.first(columns.count), shift);
      words = words.subspan(columns.count);
    } else {
      cursor = skipCells(cursor, layout.separator, columns.count);
    }
    if (cursor == nullptr) break;
  }
  if (cursor == nullptr || !text::isLineEnd(*cursor)) {
    block.discardStep();
    return nullptr;
  }
  block.finishStep();
  return cursor;
}

}  // namespace tactus::detail::monitor
